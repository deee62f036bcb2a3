package dev.mercer.cli.bound;

import dev.mercer.internal.columns.Names;
import dev.mercer.numeric.InputException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An option that picks one of several things to build, each from options of its own. */
record Choice<T>(Parameter parameter, List<Alternative<T>> alternatives) {
    record Alternative<T>(String word, String meaning, List<Parameter> parameters, Function<Arguments, T> build) {
        /** The same word and options, for something that is made from what this one builds. */
        <U> Alternative<U> then(String newMeaning, BiFunction<T, Arguments, U> next) {
            return new Alternative<>(word, newMeaning, parameters, in -> next.apply(build.apply(in), in));
        }
    }

    Choice(String name, String meaning) {
        this(new Parameter(name, meaning), List.of());
    }

    /** An alternative that has its word and its options, and lacks only the way to build it. */
    interface Pending<T> {
        Choice<T> from(Function<Arguments, T> build);
    }

    /** Adds an alternative, which is made from these parameters. */
    Pending<T> or(String word, String meaning, Parameter... parameters) {
        return build -> or(Stream.of(new Alternative<>(word, meaning, List.of(parameters), build)));
    }

    Choice<T> or(Stream<Alternative<T>> more) {
        List<Alternative<T>> all = Stream.concat(alternatives.stream(), more).toList();
        return new Choice<>(parameter, all);
    }

    /** Builds what was picked. */
    T read(Arguments arguments) {
        if (!arguments.has(parameter)) {
            throw arguments.missing(parameter, ": one of " + words());
        }
        return build(arguments.word(parameter), arguments);
    }

    /** The same, where the first alternative is the default. */
    T readOrFirst(Arguments arguments) {
        return build(arguments.word(parameter, alternatives.get(0).word), arguments);
    }

    private T build(String word, Arguments arguments) {
        for (Alternative<T> alternative : alternatives) {
            if (alternative.word.equals(word)) {
                return alternative.build.apply(arguments);
            }
        }
        throw new InputException(parameter.option() + " takes one of " + words() + ", got " + Names.quoted(word));
    }

    private String words() {
        return alternatives.stream().map(Alternative::word).collect(Collectors.joining(", "));
    }
}
