from statistics import quantiles


def report(what: str, value: float, unit: str, most: float | None = None) -> None:
    verdict = "" if most is None else f"{'met' if value <= most else 'MISSED'}: at most {most:g}"
    print(f"  {what:<58}{value:>8.2f} {unit:<4}{verdict}", flush=True)


def p95(values: list[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1]
