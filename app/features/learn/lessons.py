"""Finds the lessons of every game's course."""

from app.engine.coaching.lessons import Lesson
from app.engine.purpose import Purpose
from app.games.rule_sets import classic_rule_sets

COURSES = {rules.name: course for rules in classic_rule_sets() if (course := rules.coach.course(rules))}
LESSONS = {lesson.name: lesson for course in COURSES.values() for lesson in course}


def lesson_of(purpose: Purpose) -> Lesson | None:
    found = LESSONS.get(purpose.subject) if purpose.kind == "lesson" else None
    return found if isinstance(found, Lesson) else None


def lesson_after(name: str) -> str | None:
    """The next of its course."""
    for course in COURSES.values():
        names = [lesson.name for lesson in course]
        if name in names[:-1]:
            return names[names.index(name) + 1]
    return None


def strategy_of(purpose: Purpose) -> str:
    lesson = lesson_of(purpose)
    return lesson.strategy if lesson else ""
