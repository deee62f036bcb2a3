package dev.mercer.cli.bound;

import dev.mercer.cli.print.Figures;
import dev.mercer.numeric.InputException;
import dev.mercer.theory.Assume;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The options typed after a bound's name. It records which were read, so that none is silently ignored. */
public final class Arguments {
    private final String bound;
    private final Map<String, String> typed;
    private final Map<String, Parameter> readAs = new HashMap<>();
    private final Map<String, String> used = new LinkedHashMap<>();

    private Arguments(String bound, Map<String, String> typed) {
        this.bound = bound;
        this.typed = typed;
    }

    /** Has picocli match the words with the bound's options; it throws a {@code ParameterException} if it cannot. */
    public static Arguments parse(Bound bound, List<String> words) {
        if (!bound.computable()) {
            throw new InputException(bound.name + " has nothing to compute, so it takes no options; 'mercer bound "
                    + bound.name + "' states it");
        }
        CommandSpec spec = CommandSpec.create().name("mercer bound " + bound.name);
        bound.options().forEach(parameter -> spec.addOption(parameter.spec()));
        ParseResult parsed = new CommandLine(spec)
                .setExpandAtFiles(false)
                .parseArgs(Stream.concat(bound.preset.stream(), words.stream()).toArray(String[]::new));
        Map<String, String> typed = new LinkedHashMap<>();
        for (OptionSpec option : parsed.matchedOptions()) {
            String name = option.longestName().substring("--".length());
            typed.put(name, option.arity().max() == 0 ? "yes" : option.getValue());
        }
        return new Arguments(bound.name, typed);
    }

    /** The one option given as a range, if any. */
    Optional<Sweep> sweep() {
        List<String> ranges = new ArrayList<>(typed.keySet());
        ranges.removeIf(name -> !typed.getOrDefault(name, "").contains(".."));
        if (ranges.size() > 1) {
            throw new InputException(
                    "only one option can be a range, but --" + String.join(" and --", ranges) + " are");
        }
        return ranges.stream().findFirst().map(name -> Sweep.parse(name, typed.getOrDefault(name, "")));
    }

    /** The same options, with each of the range's values in its place. */
    Stream<Arguments> along(Sweep range) {
        return range.values().stream().map(value -> {
            Map<String, String> changed = new LinkedHashMap<>(typed);
            changed.put(range.name(), Double.toString(value));
            return new Arguments(bound, changed);
        });
    }

    /** The options that play a part once {@code range} takes the place of a search. */
    Arguments withoutLimitOn(Sweep range) {
        Map<String, String> left = new LinkedHashMap<>(typed);
        left.remove("max-" + range.name());
        return new Arguments(bound, left);
    }

    boolean has(Parameter parameter) {
        return typed.containsKey(parameter.name());
    }

    boolean flag(Parameter parameter) {
        return has(parameter) && !word(parameter).isEmpty();
    }

    String word(Parameter parameter) {
        if (!has(parameter)) {
            throw missing(parameter, "");
        }
        return word(parameter, "");
    }

    String word(Parameter parameter, String fallback) {
        Parameter earlier = readAs.put(parameter.name(), parameter);
        if (earlier != null && !earlier.equals(parameter)) {
            throw new InputException(parameter.option() + " would be both " + earlier.meaning() + " and "
                    + parameter.meaning() + ". Choose another cover, or combine these two from Java.");
        }
        String value = typed.getOrDefault(parameter.name(), fallback);
        used.put(parameter.name(), value);
        return value;
    }

    double number(Parameter parameter) {
        return Figures.parse(parameter.option(), word(parameter));
    }

    double number(Parameter parameter, double fallback) {
        return Figures.parse(parameter.option(), word(parameter, Assume.show(fallback)));
    }

    /** A count that sizes a computation, and so has a limit. */
    int whole(Parameter parameter) {
        return limited(parameter, number(parameter));
    }

    int whole(Parameter parameter, int fallback) {
        return limited(parameter, number(parameter, fallback));
    }

    double[] numbers(Parameter parameter) {
        return Arrays.stream(word(parameter).split(",", -1))
                .mapToDouble(text -> Figures.parse(parameter.option(), text))
                .toArray();
    }

    /** What was read, defaults included, in the order of reading. */
    Map<String, String> used() {
        return used;
    }

    InputException missing(Parameter parameter, String more) {
        return new InputException(bound + " needs " + parameter.option() + ", " + parameter.meaning() + more
                + ". See 'mercer bound " + bound + " --help'.");
    }

    void refuseUnused() {
        for (String name : typed.keySet()) {
            if (!used.containsKey(name)) {
                throw new InputException("--" + name
                        + " plays no part beside the other options given. See 'mercer bound " + bound + " --help'.");
            }
        }
    }

    private static int limited(Parameter parameter, double value) {
        if (Assume.count(parameter.name(), value) > 1e6) {
            throw new InputException(parameter.option() + " can be at most 1,000,000, got " + Figures.of(value));
        }
        return (int) value;
    }
}
