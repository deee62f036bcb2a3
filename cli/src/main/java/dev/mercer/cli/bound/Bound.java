package dev.mercer.cli.bound;

import dev.mercer.internal.columns.Names;
import dev.mercer.numeric.InputException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One entry of {@code mercer bound}.
 *
 * @param formula the statement in symbols
 * @param example options that compute it
 */
public record Bound(
        String name,
        String sentence,
        String citation,
        String formula,
        List<String> assumptions,
        List<Parameter> parameters,
        List<Choice<?>> choices,
        String example,
        Function<Arguments, Answer> compute) {
    static final String CUCKER_SMALE = "Cucker and Smale (2002), ";
    static final String WILLIAMSON = "Williamson, Smola and Schölkopf (1999), ";
    static final String INDEPENDENT = "the rows are independent draws from one law";

    static List<Bound> all() {
        return Stream.of(SampleBounds.ALL, SpaceBounds.ALL, ApproximationBounds.ALL, EntropyBounds.ALL, RiskBounds.ALL)
                .flatMap(List::stream)
                .toList();
    }

    public static Bound named(String name) {
        return all().stream()
                .filter(bound -> bound.name.equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new InputException(Names.quoted(name) + " is not a bound. The bounds are "
                        + all().stream().map(Bound::name).collect(Collectors.joining(", ")) + "."));
    }

    /** Every option that some use of this bound takes. Of two with one name, the first stands for both. */
    Collection<Parameter> options() {
        List<Parameter> options = new ArrayList<>(parameters);
        List<Choice<?>> reachable = new ArrayList<>(choices);
        if (choices.contains(Covers.CHOICE)) {
            reachable.addAll(KernelClasses.CHOICES);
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
        Answer answer = compute.apply(arguments);
        arguments.refuseUnused();
        return answer;
    }
}
