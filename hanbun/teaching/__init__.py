"""Lessons, quizzes and reviews, for any game."""
