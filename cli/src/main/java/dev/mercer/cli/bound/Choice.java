package dev.mercer.cli.bound;

import dev.mercer.internal.columns.Names;
import dev.mercer.numeric.InputException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An option that picks one of several things to build, each from options of its own. */
record Choice<T>(Parameter parameter, List<Alternative<T>> alternatives) {
    record Alternative<T>(String word, String meaning, List<Parameter> parameters, Function<Arguments, T> build) {}

    Choice(String name, String meaning) {
        this(new Parameter(name, meaning), List.of());
    }

    /** Adds an alternative, which {@code build} makes from these parameters. */
    Choice<T> or(String word, String meaning, List<Parameter> parameters, Function<Arguments, T> build) {
        return or(Stream.of(new Alternative<>(word, meaning, parameters, build)));
    }

    Choice<T> or(Stream<Alternative<T>> more) {
        return new Choice<>(
                parameter, Stream.concat(alternatives.stream(), more).toList());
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
