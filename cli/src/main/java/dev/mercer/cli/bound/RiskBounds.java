package dev.mercer.cli.bound;

import static dev.mercer.cli.bound.Bound.INDEPENDENT;
import static dev.mercer.cli.bound.Bound.WILLIAMSON;
import static dev.mercer.cli.bound.Parameter.DELTA;
import static dev.mercer.cli.bound.Parameter.EPSILON;
import static dev.mercer.cli.bound.Parameter.RADIUS;
import static dev.mercer.cli.bound.Parameter.ROWS;

import dev.mercer.cli.print.Json;
import dev.mercer.internal.columns.Names;
import dev.mercer.numeric.InputException;
import dev.mercer.theory.Statement;
import dev.mercer.theory.covering.Offset;
import dev.mercer.theory.entropy.KernelClass;
import dev.mercer.theory.entropy.Route;
import dev.mercer.theory.risk.LearningCurves;
import dev.mercer.theory.risk.LearningCurves.Curve;
import dev.mercer.theory.risk.Loss;
import dev.mercer.theory.risk.MarginBound;
import dev.mercer.theory.risk.Structure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The guarantees that follow from a kernel's covering numbers. */
final class RiskBounds {
    private static final Parameter OFFSET =
            new Parameter("B", "a bound on a constant added to the functions; none by default");
    private static final Parameter ROUTE =
            new Parameter("route", "one route of 'mercer bound entropy'; all by default");
    private static final Parameter INEQUALITY =
            new Parameter("inequality", "lemma-9.1, symmetrisation, fixed-cover or rademacher; all by default");
    private static final Parameter LIPSCHITZ = new Parameter("C", "the loss's Lipschitz constant; 1 by default");
    private static final Parameter MAXIMUM = new Parameter("W", "the largest loss; 1 by default");
    private static final Parameter LOW = new Parameter("a", "the least target, to which predictions are clipped");
    private static final Parameter HIGH = new Parameter("b", "the largest");
    private static final Parameter POWER = new Parameter("power", "the loss's exponent, from 1");
    private static final Parameter MARGIN = new Parameter("gamma", "the margin");
    private static final Parameter MARGIN_ERROR =
            new Parameter("margin-error", "the share of rows with y f(x) <= gamma");
    private static final Parameter KERNELS =
            new Parameter("kernels", "the number of kernels tried, each width counting as one");
    private static final Parameter FIRST = new Parameter("R1", "the smallest radius");
    private static final Parameter RATIO = new Parameter("q", "the ratio of each radius to the one before");
    private static final Parameter NORM = new Parameter("norm", "the norm of the trained function");

    private static final Choice<Loss> LOSS = new Choice<Loss>("loss", "the loss; lipschitz by default")
            .or("lipschitz", "any C-Lipschitz loss with values in [0, W]; Lemma 9.2", LIPSCHITZ, MAXIMUM)
            .from(in -> new Loss(in.number(LIPSCHITZ, 1), in.number(MAXIMUM, 1)))
            .or("squared", "(f(x) - y)^2", LOW, HIGH)
            .from(in -> Loss.squared(in.number(LOW), in.number(HIGH)))
            .or("power", "|f(x) - y|^power / power; Corollary 9.1", POWER, LOW, HIGH)
            .from(in -> Loss.power(in.number(POWER), in.number(LOW), in.number(HIGH)));

    private RiskBounds() {}

    static void addTo(Catalogue all) {
        all.add(
                        "learning-curve",
                        "How far the risk of any function in a kernel's ball can be from its risk on the rows.")
                .source(WILLIAMSON + "Lemmas 9.1 and 9.2, (9.14) to (9.16); the other inequalities are added")
                .states(
                        "Lemma 9.1: delta = 12m N(epsilon/6C, 2m) exp(-m (epsilon/W)^2 / 36). No bound here depends on the rows, so the least of them holds")
                .assumes(INDEPENDENT, KernelClasses.FIXED, "the loss lies in [0, W] and is C-Lipschitz")
                .takes(RADIUS, ROWS, EPSILON, DELTA, OFFSET, ROUTE, INEQUALITY, KernelClasses.MAUREY)
                .chooses(KernelClasses.KERNEL, KernelClasses.SPECTRUM, LOSS)
                .example("--kernel gaussian --d 1 --s 0.25 --R 10 --epsilon 0.1 --delta 0.05")
                .computes(RiskBounds::learningCurve);
        all.add("margin", "A classifier's error rate, from how many rows it gets right by a margin.")
                .source("added; Anthony and Bartlett (1999), Theorem 10.1, and Chernoff's bound")
                .states(
                        "error <= margin-error + sqrt(8(ln N(gamma/2, 2m) + ln(2/delta)) / m), or kl(margin-error, error) <= (ln N(gamma/2) + ln(1/delta)) / m. Where both apply, each gets delta/2")
                .assumes(INDEPENDENT, KernelClasses.FIXED, "so is the margin")
                .takes(RADIUS, MARGIN, MARGIN_ERROR, ROWS, DELTA, OFFSET)
                .chooses(KernelClasses.KERNEL, KernelClasses.SPECTRUM)
                .example("--kernel gaussian --d 2 --s 0.5 --R 10 --gamma 1 --margin-error 0.05 --m 1e4 --delta 0.05")
                .computes(RiskBounds::margin);
        all.add("srm", "What it costs to choose the kernel and the radius after seeing the rows.")
                .source("added; structural risk minimisation")
                .states("radius i is R1 q^(i - 1), and gets delta / (kernels i (i + 1))")
                .assumes("the kernels and the radii are listed before the rows are seen")
                .takes(KERNELS, FIRST, RATIO, NORM, DELTA)
                .example("--kernels 4 --R1 1 --q 2 --norm 3 --delta 0.05")
                .computes(RiskBounds::srm);
    }

    private static Offset offset(Arguments in) {
        return new Offset(in.has(OFFSET) ? in.number(OFFSET) : 0);
    }

    private static Answer learningCurve(Arguments in) {
        KernelClass functions = KernelClasses.read(in);
        List<Curve> all =
                new LearningCurves(functions, offset(in), LOSS.readOrFirst(in), KernelClasses.maureyConstant(in)).all();

        Question question = Question.read(in);
        Map<Curve, Statement> statements = new LinkedHashMap<>();
        List<Curve> byRoute = only(in, ROUTE, RiskBounds::route, all);
        for (Curve curve : only(in, INEQUALITY, curve -> curve.inequality().key(), byRoute)) {
            statements.put(curve, question.solver().apply(curve.bound()));
        }
        Map.Entry<Curve, Statement> best =
                Collections.min(statements.entrySet(), Map.Entry.comparingByValue(Statement.STRONGEST_FIRST));
        Curve winner = best.getKey();
        double baseline = question.solve(all.get(all.size() - 1).bound());
        String claim = "every function in the ball has a risk within EPSILON of its risk on the rows";
        List<Json> objects = new ArrayList<>();
        statements.forEach((curve, statement) -> objects.add(json(curve, statement, question)));
        return KernelClasses.withMaureyNote(question.answer(in, winner.bound(), best.getValue(), claim), in)
                .atMost("baseline", baseline, "the same by Rademacher complexity, which needs no cover")
                .with("route", route(winner))
                .with("inequality", winner.inequality().key())
                .withTable(comparison(statements, question, winner), json -> json.putObjects("curves", objects));
    }

    private static Json json(Curve curve, Statement statement, Question question) {
        return new Json()
                .put("route", route(curve))
                .put("inequality", curve.inequality().key())
                .putNumber(question.unknown().name(), question.solved(statement).value())
                .put("vacuous", statement.vacuous());
    }

    private static List<List<String>> comparison(Map<Curve, Statement> statements, Question question, Curve winner) {
        List<String> columns = statements.keySet().stream()
                .map(curve -> curve.inequality().key())
                .distinct()
                .toList();
        Map<String, List<String>> rows = new LinkedHashMap<>();
        rows.put("", row(question.unknown().name() + " by route", columns));
        statements.forEach((curve, statement) -> {
            List<String> row =
                    rows.computeIfAbsent(route(curve), name -> row(name, Collections.nCopies(columns.size(), "-")));
            String cell = question.solved(statement).text() + (curve.equals(winner) ? " (least)" : "");
            row.set(1 + columns.indexOf(curve.inequality().key()), statement.vacuous() ? "vacuous" : cell);
        });
        return List.copyOf(rows.values());
    }

    private static List<String> row(String name, List<String> cells) {
        return new ArrayList<>(Stream.concat(Stream.of(name), cells.stream()).toList());
    }

    private static String route(Curve curve) {
        return curve.route().map(Route.Method::key).orElse("none");
    }

    private static List<Curve> only(
            Arguments in, Parameter parameter, Function<Curve, String> key, List<Curve> curves) {
        if (!in.has(parameter)) {
            return curves;
        }
        String word = in.word(parameter);
        List<Curve> kept =
                curves.stream().filter(curve -> key.apply(curve).equals(word)).toList();
        if (kept.isEmpty()) {
            throw new InputException(parameter.option() + " can here be "
                    + curves.stream().map(key).distinct().collect(Collectors.joining(", ")) + ", got "
                    + Names.quoted(word));
        }
        return kept;
    }

    private static Answer margin(Arguments in) {
        KernelClass functions = KernelClasses.read(in);
        MarginBound bound =
                new MarginBound(in.number(MARGIN), in.number(MARGIN_ERROR), in.number(ROWS), in.number(DELTA));
        Offset offset = offset(in);
        double error = bound.of(functions, offset);
        String claim = "The classifier is wrong on a share of at most " + Figure.atMost(error) + " of new rows";
        String advice = "more rows or a larger gamma/R would help";
        return new Answer(claim + Answer.exceptWith(bound.delta()))
                .atMost("error", error, "the error rate on new rows")
                .vacuousIf(error >= 1, "the bound on the error rate is not below 1; " + advice)
                .explainedBy(() -> bound.explain(functions, offset));
    }

    private static Answer srm(Arguments in) {
        Structure.Level level = new Structure(in.number(KERNELS), in.number(FIRST), in.number(RATIO), in.number(DELTA))
                .holding(in.number(NORM));
        Figure share = Figure.atLeast("share", level.delta(), "its share of delta");
        return new Answer("Bound this function with R = " + Figure.atMost(level.radius()) + " and delta = "
                        + share.text() + ".")
                .atMost("R", level.radius(), "the first radius that holds the function")
                .aside(Figure.of("index", level.index(), "its place in the list"))
                .aside(share)
                .vacuousIf(level.delta() == 0, "the share of delta is too small for a double");
    }
}
