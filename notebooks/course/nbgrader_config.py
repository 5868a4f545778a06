c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "tendice"
# A pupil's endless loop must not hold up the marking.
c.ExecutePreprocessor.timeout = 30
