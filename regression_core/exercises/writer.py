"""Joins an exercise's numbers to its words."""

import re
from collections.abc import Iterable, Mapping, Sequence

from regression_core.course.arithmetic import with_true_signs
from regression_core.exercises.exercise import ChoiceQuestion, Formula, Mistake, NumberQuestion
from regression_core.exercises.texts import FEEDBACK, KIND_TEXTS, QUESTIONS, Story
from regression_core.fitting.fit import Fit
from regression_core.formatting import MINUS, by_hand, rounded, share_by_hand


class Writer:
    """Fills in the texts of one kind. `fields` holds the formatted values that they can name in braces."""

    def __init__(self, kind: str, story: Story, **fields: str) -> None:
        self._texts = KIND_TEXTS[kind]
        self.fields = {"case": story.case, "cases": story.cases, "outcome": story.outcome, **fields}

    def say(self, name: str, **fields: str) -> str:
        return _filled(self._texts[name], self.fields | fields)

    def number(
        self,
        name: str,
        value: float,
        mistakes: Mapping[str, float],
        *,
        is_share: bool = False,
        printed: str = "",
        carried: Iterable[float] = (),
        follows: Formula | None = None,
    ) -> NumberQuestion:
        """`mistakes` says where each wrong route ends. `printed` is the answer, if it is read from a table."""
        # Two decimals for values that are mostly below 1; none once there are three digits without them.
        fewest = 2 if is_share or (printed and abs(value) < 10) else int(abs(value) < 100)
        feedback = QUESTIONS[name]["mistakes"]
        return NumberQuestion(
            **self._words(name, printed or (share_by_hand(value) if is_share else by_hand(value))),
            value=value,
            decimals=range(fewest, 4 if is_share or printed else 3),
            is_share=is_share,
            carried=(rounded(value, 3),) if printed else tuple(carried),  # a printed number may be rounded again
            mistakes=tuple(Mistake(key, end, feedback[key].format_map(self.fields)) for key, end in mistakes.items()),
            follows=follows,
        )

    def choice(self, name: str, answer: str, options: Mapping[str, str]) -> ChoiceQuestion:
        """`options` names, for each option, the text to give if it is chosen and wrong."""
        feedback = {
            option: FEEDBACK["right"] if option == answer else QUESTIONS[name][text].format_map(self.fields)
            for option, text in options.items()
        }
        return ChoiceQuestion(**self._words(name, answer), options=feedback)

    def _words(self, name: str, answer: str) -> dict[str, str]:
        texts, fields = QUESTIONS[name], self.fields | {"answer": answer}
        words = {part: _filled(texts[part], fields) for part in ("label", "hint", "working")}
        return {"key": texts.get("key", name), "answer": answer, **words}


def _filled(text: str, fields: Mapping[str, str]) -> str:
    """A negative number after an operator gets brackets."""
    return with_true_signs(re.sub(r"(?<=[+−×] )−[\d.]*\d", r"(\g<0>)", text.format_map(fields)))


def stands_apart(answer: float, mistakes: Mapping[str, float]) -> bool:
    """Whether no wrong route ends so near the answer that rounding could take one for the other."""
    return all(abs(end - answer) > max(0.15, 0.04 * abs(answer)) for end in mistakes.values())


def right_hand_side(model: Fit, values: Sequence[str] = ()) -> str:
    """ "12 − 1.5 × hours", or with values in place of the names. For equations that are exact in two decimals."""
    terms = zip(model.slopes.tolist(), values or model.predictors, strict=True)
    return by_hand(model.intercept) + "".join(f" {MINUS if b < 0 else '+'} {by_hand(abs(b))} × {x}" for b, x in terms)
