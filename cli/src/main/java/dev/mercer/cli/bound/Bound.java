package dev.mercer.cli.bound;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One entry of {@code mercer bound}. It is filled in where it is declared, and only read after that. */
public final class Bound {
    static final String CUCKER_SMALE = "Cucker and Smale (2002), ";
    static final String WILLIAMSON = "Williamson, Smola and Schölkopf (1999), ";
    static final String INDEPENDENT = "the rows are independent draws from one law";

    final String name;
    final String sentence;
    final List<Parameter> parameters = new ArrayList<>();
    List<Choice<?>> choices = List.of();
    List<String> assumptions = List.of();
    String citation = "";
    String formula = "";
    String example = "";

    /** For a numbered result: what rests on it, another command that computes it, and others of its number. */
    String use = "";

    String command = "";
    List<String> namesakes = List.of();

    /** Words that stand before the typed ones. */
    List<String> preset = List.of();

    private @Nullable Function<Arguments, Answer> compute;

    Bound(String name, String sentence) {
        this.name = name;
        this.sentence = sentence;
    }

    Bound source(String citation) {
        this.citation = citation;
        return this;
    }

    /** The statement in symbols. */
    Bound states(String formula) {
        this.formula = formula;
        return this;
    }

    Bound assumes(String... assumptions) {
        this.assumptions = List.of(assumptions);
        return this;
    }

    Bound takes(Parameter... more) {
        parameters.addAll(List.of(more));
        return this;
    }

    /** Takes these and two of m, ε and δ, and solves for the third. */
    Bound solvesGiven(Parameter... more) {
        return takes(more).takes(Question.PARAMETERS.toArray(Parameter[]::new));
    }

    Bound chooses(Choice<?>... choices) {
        this.choices = List.of(choices);
        return this;
    }

    /** Options that compute it. */
    Bound example(String options) {
        this.example = options;
        return this;
    }

    void computes(Function<Arguments, Answer> compute) {
        this.compute = compute;
    }

    /** Whether it takes options and gives figures, and is not only a statement. */
    public boolean computable() {
        return compute != null;
    }

    /** This bound under a result's name, with the option that makes it that result. */
    Bound narrowed(String result, List<String> option) {
        Bound narrow =
                new Bound(result, sentence).source(citation).states(formula).example(example);
        narrow.parameters.addAll(parameters);
        narrow.assumptions = assumptions;
        narrow.choices = choices;
        narrow.preset = List.copyOf(option);
        narrow.compute = compute;
        return narrow;
    }

    /** Every option that some use of this bound takes. Of two with one name, the first stands for both. */
    Collection<Parameter> options() {
        List<Parameter> options = new ArrayList<>(parameters);
        List<Choice<?>> reachable = new ArrayList<>(choices);
        if (choices.contains(Covers.CHOICE)) {
            reachable.addAll(List.of(KernelClasses.KERNEL, KernelClasses.SPECTRUM));
        }
        for (Choice<?> choice : reachable) {
            options.add(choice.parameter());
            choice.alternatives().forEach(alternative -> options.addAll(alternative.parameters()));
        }
        return options.stream()
                .collect(Collectors.toMap(Parameter::name, one -> one, (first, later) -> first))
                .values();
    }

    Answer answer(Arguments arguments) {
        Answer answer = Objects.requireNonNull(compute, name).apply(arguments);
        arguments.refuseUnused();
        return answer;
    }
}
