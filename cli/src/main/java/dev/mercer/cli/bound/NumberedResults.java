package dev.mercer.cli.bound;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The papers' numbered results, each as a bound that answers to its number. They are listed in {@code results.txt}. */
final class NumberedResults {
    private static final Map<String, String> CHAPTERS = Map.of(
            "0", "Introduction", "I", "Ch. I", "II", "Ch. II", "III", "Ch. III", "A", "Appendix A", "B", "Appendix B");

    private static final Map<String, String> SHORT_FORMS = Map.of(
            "thm",
            "theorem",
            "prop",
            "proposition",
            "cor",
            "corollary",
            "lem",
            "lemma",
            "rem",
            "remark",
            "eq",
            "equation");

    /** Words that tell nothing apart: only an equation is cited by its number alone. */
    private static final Set<String> SILENT = Set.of("", "ch", "chapter", "app", "appendix", "equation");

    /**
     * One result.
     *
     * @param part the paper, and its chapter if the numbers restart there
     * @param title as the paper has it, such as Theorem 3
     * @param words those that name it in full
     */
    record Result(String part, String title, Set<String> words, Bound bound) {}

    final List<Result> all = new ArrayList<>();

    /** {@code computing} gives the bound of a name. */
    NumberedResults(Function<String, Bound> computing) {
        for (String block : text().split("(?m)^= ", -1)) {
            if (!block.startsWith("#")) {
                add(block.strip().lines().toList(), computing);
            }
        }
        for (Result result : all) {
            result.bound.namesakes = all.stream()
                    .filter(other -> other.title.equals(result.title) && !other.equals(result))
                    .map(other -> other.bound.name)
                    .toList();
        }
    }

    /** In any order of its words, and any case. Without a chapter it is the first of that number. */
    Optional<Bound> named(String name) {
        Set<String> words = words(name);
        return all.stream()
                .filter(result -> words.equals(result.words) || words.equals(words(result.title)))
                .map(Result::bound)
                .findFirst();
    }

    private void add(List<String> lines, Function<String, Bound> computing) {
        List<String> heading = List.of(lines.get(0).split(", ", -1));
        Map<String, String> fields = lines.stream()
                .skip(1)
                .map(line -> line.split(" ", 2))
                .collect(Collectors.toMap(field -> field[0], field -> field[1]));
        String chapter = heading.get(0);
        String title = heading.get(1);
        String part =
                CHAPTERS.containsKey(chapter) ? Bound.CUCKER_SMALE + CHAPTERS.get(chapter) : Bound.WILLIAMSON + "Ch. 9";
        boolean first = all.stream().noneMatch(earlier -> earlier.title.equals(title));
        String name = ((first ? "" : chapter + " ") + title)
                .toLowerCase(Locale.ROOT)
                .replace("*", " star")
                .replace(' ', '-');
        List<String> target =
                fields.containsKey("bound") ? List.of(fields.get("bound").split(" ", -1)) : List.of();
        Bound bound = target.isEmpty()
                ? new Bound(name, "This result has nothing to compute from options.")
                : computing.apply(target.get(0)).narrowed(name, target.subList(1, target.size()));
        String cited = title.replaceAll("Equation (.*)", "($1)") + (heading.size() > 2 ? ", corrected" : "");
        if (fields.containsKey("states") || !target.contains(name)) {
            bound.source((CHAPTERS.containsKey(chapter) ? part + ", " : Bound.WILLIAMSON) + cited);
        }
        bound.states(fields.getOrDefault("states", bound.formula))
                .example(fields.getOrDefault("example", bound.example));
        bound.use = fields.getOrDefault("used", "");
        bound.command = fields.getOrDefault("command", "");
        all.add(new Result(part, title, words(chapter + " " + title), bound));
    }

    private static Set<String> words(String name) {
        // A point parts a chapter from its number, as in II.3, but not the digits of 9.4.
        return Stream.of(name.toLowerCase(Locale.ROOT).replace("*", " star").split("[-_ ,()]+|(?<![0-9])\\.", -1))
                .map(word -> SHORT_FORMS.getOrDefault(word, word))
                .filter(word -> !SILENT.contains(word))
                .collect(Collectors.toSet());
    }

    private static String text() {
        try (InputStream in = Objects.requireNonNull(NumberedResults.class.getResourceAsStream("results.txt"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
