package dev.mercer.cli.bound;

import static dev.mercer.cli.bound.Parameter.DELTA;
import static dev.mercer.cli.bound.Parameter.EPSILON;
import static dev.mercer.cli.bound.Parameter.ROWS;

import dev.mercer.numeric.InputException;
import dev.mercer.theory.Statement;
import dev.mercer.theory.TailBound;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Two of m, ε and δ, and which one is to be solved for. */
record Question(Parameter unknown, Function<TailBound, Statement> solver) {
    static final List<Parameter> PARAMETERS = List.of(ROWS, EPSILON, DELTA);

    static Question read(Arguments arguments) {
        List<Parameter> open = new ArrayList<>(PARAMETERS);
        open.removeIf(arguments::has);
        if (open.size() != 1) {
            throw new InputException("give exactly two of --m, --epsilon and --delta; the third is solved for");
        }
        Parameter unknown = open.get(0);
        double[] known = PARAMETERS.stream()
                .filter(arguments::has)
                .mapToDouble(arguments::number)
                .toArray();
        if (unknown.equals(ROWS)) {
            return new Question(unknown, bound -> bound.solveForRows(known[0], known[1]));
        }
        return unknown.equals(EPSILON)
                ? new Question(unknown, bound -> bound.solveForEpsilon(known[0], known[1]))
                : new Question(unknown, bound -> bound.solveForDelta(known[0], known[1]));
    }

    /** Solves a bound. The claim is a clause in which EPSILON stands for the deviation. */
    static Answer answer(Arguments arguments, TailBound bound, String claim) {
        Question question = read(arguments);
        return question.answer(arguments, bound, question.solver.apply(bound), claim);
    }

    Answer answer(Arguments arguments, TailBound bound, Statement statement, String claim) {
        Figure solved = solved(statement);
        double delta = unknown.equals(DELTA) ? statement.delta() : arguments.number(DELTA);
        String rows = Figure.atMost(statement.rows()) + (statement.rows() == 1 ? " row, " : " rows, ");
        String clause = claim.replace("EPSILON", Figure.atMost(statement.epsilon()));
        String tooLikely = "the bound on the probability is not below 1; more rows or a larger epsilon would help";
        String trivial = "the assumptions alone keep the deviation within " + Figure.plain(bound.trivialEpsilon())
                + ", and epsilon is no smaller";
        Answer answer = new Answer("With " + rows + clause + Answer.exceptWith(delta))
                .with(solved)
                .vacuousIf(statement.lnDelta() >= 0, tooLikely)
                .vacuousIf(statement.epsilon() >= bound.trivialEpsilon(), trivial)
                .explainedBy(() -> bound.explain(statement));
        if (unknown.equals(DELTA)) {
            answer.aside(Figure.atMost(
                    "lnDelta", statement.lnDelta(), "its natural log, which is neither capped nor rounded to 0"));
        }
        return answer;
    }

    /** The value of the unknown alone. */
    double solve(TailBound bound) {
        return solved(solver.apply(bound)).value();
    }

    Figure solved(Statement statement) {
        if (unknown.equals(ROWS)) {
            return Figure.atMost(ROWS.name(), statement.rows(), "the fewest rows that this bound allows");
        }
        double value = unknown.equals(EPSILON) ? statement.epsilon() : statement.delta();
        return Figure.atMost(unknown.name(), value, unknown.meaning());
    }
}
