"""Both level-of-detail rules, written plainly."""

from dataclasses import dataclass

BUDGET, GIANT, PATIENCE = 700, 22, 20
NONE, BILLBOARD, MATCHBOX, FULL = range(4)


@dataclass(eq=False)
class Figure:
    weight: int
    full_vertices: int
    size: int | None = None  # its radius in 16ths of a pixel, or None if it is out of view
    form: int = NONE
    waited: int = 0

    def cost(self, form):
        return (0, 1, 64, self.full_vertices)[form]


def total(forms):
    return sum(figure.cost(form) for figure, form in forms.items())


def raise_while_affordable(forms, figures, form):
    for figure in figures:
        if total(forms | {figure: max(form, forms[figure])}) > BUDGET:
            return False
        forms[figure] = max(form, forms[figure])
    return True


def share(ranked, giants=()):
    forms = dict.fromkeys(ranked, BILLBOARD)
    raise_while_affordable(forms, giants, FULL)
    if raise_while_affordable(forms, ranked, MATCHBOX):
        raise_while_affordable(forms, ranked, FULL)
    return forms


def in_view(figures):
    return [figure for figure in figures if figure.weight and figure.size is not None]


def classic(figures):
    forms = share(sorted(in_view(figures), key=lambda figure: -figure.size * figure.weight))
    for figure in figures:
        figure.form = forms.get(figure, NONE)


def steady(figures):
    seems = {f: f.size + f.size // 8 * max(f.form - BILLBOARD, 0) for f in in_view(figures)}
    giants = sorted((f for f in seems if seems[f] >= GIANT * 16), key=lambda f: -seems[f])
    others = sorted((f for f in seems if f not in giants), key=lambda f: -seems[f] * f.weight)
    forms = share(giants + others, giants)
    for figure in figures:
        deserved = forms.get(figure, NONE)
        if figure in others and NONE < figure.form < deserved and figure.waited + 1 < PATIENCE:
            figure.waited += 1
        else:
            figure.form, figure.waited = deserved, 0
