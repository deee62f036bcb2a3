package dev.mercer.internal.io.types;

import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.io.source.Vocabulary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A column's distinct cells, read in each notation that is still possible. */
final class Survey {
    /** The code of no cell. */
    static final int NONE = -1;

    private final Vocabulary cells;
    private final List<Notation> candidates;
    private final double[][] values;
    private final boolean[] absent;
    private final List<Notation> best = new ArrayList<>();
    private final Set<Integer> standIns = new TreeSet<>();
    private boolean mattered;
    private boolean hasBareNumbers;

    Survey(Vocabulary cells, Spelling spelling, List<Notation> candidates, MissingTokens missing) {
        this.cells = cells;
        this.candidates = candidates;
        values = new double[candidates.size()][cells.size()];
        absent = new boolean[cells.size()];
        long[] failures = new long[candidates.size()];
        for (int code = 0; code < cells.size(); code++) {
            String cell = cells.get(code);
            absent[code] = missing.amongValues(cell);
            for (int k = 0; k < failures.length; k++) {
                if (absent[code]) {
                    values[k][code] = Double.NaN;
                    continue;
                }
                boolean same = k > 0 && !spelling.notationMattered();
                values[k][code] = same ? values[0][code] : spelling.read(cell, candidates.get(k));
                if (Double.isNaN(values[k][code]) && spelling instanceof NumberSpelling numbers) {
                    values[k][code] = StandIns.read(cell, numbers, candidates.get(k));
                    if (!Double.isNaN(values[k][code])) {
                        standIns.add(code);
                    }
                }
                failures[k] += Double.isNaN(values[k][code]) ? cells.count(code) : 0;
                mattered |= spelling.notationMattered();
                hasBareNumbers |= !spelling.notationMattered() && Math.abs(values[k][code]) > 0;
            }
        }
        long fewest = Arrays.stream(failures).min().orElseThrow();
        for (int k = 0; k < failures.length; k++) {
            if (failures[k] == fewest) {
                best.add(candidates.get(k));
            }
        }
    }

    /** The notations that read the most rows. */
    List<Notation> best() {
        return best;
    }

    /** Whether any cell depends on its notation. */
    boolean notationMattered() {
        return mattered;
    }

    /** Whether any cell but zero has no point or comma at all. */
    boolean hasBareNumbers() {
        return hasBareNumbers;
    }

    /** Each code's value in a notation; NaN if it is missing or cannot be read. */
    double[] values(Notation notation) {
        return values[candidates.indexOf(notation)];
    }

    /** The first cell that a notation cannot read, or {@link #NONE}. */
    int unreadable(Notation notation) {
        double[] read = values(notation);
        IntPredicate fails = code -> Double.isNaN(read[code]) && !absent[code];
        return IntStream.range(0, read.length).filter(fails).findFirst().orElse(NONE);
    }

    /** The first cell on whose value the best notations disagree, or {@link #NONE}. */
    int ambiguous() {
        double[] first = values(best.get(0));
        for (int code = 0; best.size() > 1 && code < first.length; code++) {
            for (int k = 1; k < best.size(); k++) {
                if (Double.compare(values(best.get(k))[code], first[code]) != 0) {
                    return code;
                }
            }
        }
        return NONE;
    }

    /** The cells that were read as {@link StandIns}. */
    Set<Integer> standIns() {
        return standIns;
    }

    int rows(int code) {
        return cells.count(code);
    }

    String cell(int code) {
        return cells.get(code);
    }
}
