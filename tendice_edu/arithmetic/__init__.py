"""Operations, the removal solver and the counting of rolls. Whole numbers only, and no sympy."""
