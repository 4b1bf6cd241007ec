"""Finds the lessons of every game's course."""

from dataclasses import replace

from app.engine.coaching.course import Course, course_of
from app.engine.coaching.lessons import Lesson, Quiz
from app.engine.game import Game
from app.engine.purpose import Purpose
from app.engine.rule_set import RuleSet
from app.games.rule_sets import classic_rule_sets

COURSES = [(rules, course) for rules in classic_rule_sets() if (course := course_of(rules))]
LESSONS: dict[str, Lesson | Quiz] = {
    lesson.name: lesson for _, course in COURSES for lesson in (*course.lessons, *course.finer_points)
}


def game_of(lesson: Lesson) -> Game:
    return replace(lesson.game, purpose=Purpose("lesson", lesson.name))


def lesson_of(purpose: Purpose) -> Lesson | None:
    found = LESSONS.get(purpose.subject) if purpose.kind == "lesson" else None
    return found if isinstance(found, Lesson) else None


def course_with(name: str) -> tuple[RuleSet, Course]:
    return next(pair for pair in COURSES if LESSONS[name] in (*pair[1].lessons, *pair[1].finer_points))


def lesson_after(name: str) -> str | None:
    """The next lesson, or the next finer point. The last of either leads to none."""
    for _, course in COURSES:
        for lessons in (course.lessons, course.finer_points):
            names = [lesson.name for lesson in lessons]
            if name in names[:-1]:
                return names[names.index(name) + 1]
    return None
