package dev.mercer.internal.words;

import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.numeric.Workers;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** The terms of one column of free text, which turn each text into a TF-IDF vector of length 1, or 0 if it has none. */
public final class Lexicon {
    /** A term in one row says nothing about any other. */
    private static final int LEAST_ROWS = 2;

    private final int column;
    private final List<String> terms;
    private final double[] rarities;
    private final Map<String, Integer> places = new HashMap<>();

    /** For an encoded column. A term in d of n rows has the rarity 1 + ln((1 + n) / (1 + d)). */
    public Lexicon(int column, List<String> terms, double[] rarities) {
        this.column = column;
        this.terms = List.copyOf(terms);
        this.rarities = rarities;
        terms.forEach(term -> places.put(term, places.size()));
        boolean eachOnce = places.size() == terms.size() && rarities.length == terms.size();
        if (column < 0 || !eachOnce || !Arrays.stream(rarities).allMatch(rarity -> rarity >= 1)) {
            throw new InputException("a lexicon needs a column, and different terms with a rarity of at least 1 each");
        }
    }

    /** The {@code most} commonest terms of some training rows, commonest first. */
    public static Lexicon of(int column, List<String> texts, int most) {
        Tokeniser tokeniser = new Tokeniser();
        Map<String, Integer> rowsWith = new HashMap<>();
        for (String text : texts) {
            Workers.checkInterrupted();
            new HashSet<>(tokeniser.terms(text)).forEach(term -> rowsWith.merge(term, 1, Integer::sum));
        }
        List<Map.Entry<String, Integer>> kept = rowsWith.entrySet().stream()
                .filter(term -> term.getValue() >= LEAST_ROWS)
                .sorted(Map.Entry.<String, Integer>comparingByValue(Comparator.reverseOrder())
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(most)
                .toList();
        double[] rarities = kept.stream()
                .mapToDouble(term -> 1 + Math.log((1.0 + texts.size()) / (1 + term.getValue())))
                .toArray();
        return new Lexicon(column, kept.stream().map(Map.Entry::getKey).toList(), rarities);
    }

    public int column() {
        return column;
    }

    public List<String> terms() {
        return terms;
    }

    public double[] rarities() {
        return rarities;
    }

    /** One row, in which a term that comes c times has (1 + ln c) times its rarity, before the row is scaled. */
    public SparsePoints vector(DensePoints points, int row, Tokeniser tokeniser) {
        List<String> texts = points.text(column)
                .orElseThrow(() -> new InputException("column " + (column + 1)
                        + " of the points has no free text beside it; make them with the model's encoder"));
        int[] found = tokeniser.terms(texts.get(row)).stream()
                .mapToInt(term -> places.getOrDefault(term, -1))
                .filter(place -> place >= 0)
                .sorted()
                .toArray();
        double[] values = new double[found.length];
        double squares = 0;
        int size = 0;
        for (int from = 0, to = 1; from < found.length; to++) {
            if (to == found.length || found[to] != found[from]) {
                found[size] = found[from];
                values[size] = (1 + Math.log(to - from)) * rarities[found[size]];
                squares += values[size] * values[size];
                size++;
                from = to;
            }
        }
        double[] scaled = new double[size];
        double length = Math.sqrt(squares);
        Arrays.setAll(scaled, entry -> values[entry] / length);
        return new SparsePoints(terms.size(), new int[] {0, size}, Arrays.copyOf(found, size), scaled);
    }

    /** The root mean square of a term's value over the training rows, but for the rows' scaling. */
    double spread(int term) {
        return rarities[term] * Math.exp((1 - rarities[term]) / 2);
    }
}
