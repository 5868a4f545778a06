"""The screens. Each draws a view and sends moves, and holds no rule."""
