package dev.mercer.internal.fit.allrows;

import dev.mercer.internal.encoding.Encoding;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.kernel.Feature;
import dev.mercer.internal.uncertainty.Margins;
import dev.mercer.internal.uncertainty.Novelty;
import dev.mercer.internal.uncertainty.Spread;
import dev.mercer.internal.uncertainty.Uncertainty;
import dev.mercer.table.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Several encoders of dense tables as one. An input's encoded columns stay together, the first encoder's first, so that
 * whatever varies one input varies it for all of them.
 *
 * @param columns for each of the encoders, where its columns lie in the joint one's
 */
record JointEncoder(TableEncoder encoder, List<List<Integer>> columns) {
    static JointEncoder of(List<TableEncoder> parts) {
        List<Field> inputs = parts.stream()
                .flatMap(part -> part.inputs().stream())
                .distinct()
                .toList();
        List<Encoding> encodings = new ArrayList<>();
        List<Integer[]> places =
                parts.stream().map(part -> new Integer[part.columns()]).toList();
        for (int input = 0; input < inputs.size(); input++) {
            for (int p = 0; p < parts.size(); p++) {
                TableEncoder part = parts.get(p);
                int own = part.inputs().indexOf(inputs.get(input));
                for (int column = 0; column < part.columns(); column++) {
                    if (part.inputOf(column) == own) {
                        places.get(p)[column] = encodings.size();
                        encodings.add(ofInput(input, part.encoding(column)));
                    }
                }
            }
        }
        return new JointEncoder(
                new TableEncoder(inputs, encodings),
                places.stream().map(List::of).toList());
    }

    private static Encoding ofInput(int input, Encoding encoding) {
        if (encoding instanceof Encoding.Numeric n) {
            return new Encoding.Numeric(
                    input, n.reading(), n.fill(), n.centre(), n.scale(), n.least(), n.greatest(), n.fence());
        }
        Encoding.Categories categories = (Encoding.Categories) encoding;
        return new Encoding.Categories(input, categories.labels(), categories.codesMissing());
    }

    /** A spread that was fitted on the first encoder's columns, reading them from the joint one's. */
    Uncertainty adopt(Uncertainty.Intervals intervals) {
        Margins own = intervals.sides();
        Margins moved = new Margins(adopt(own.below()), adopt(own.above()), Novelty.NONE, own.extent(), own.shape());
        return new Uncertainty.Intervals(
                adopt(intervals.spread()), intervals.threshold(), Optional.of(moved), intervals.ladder());
    }

    private Spread adopt(Spread spread) {
        List<Feature> moved = spread.ofColumns().stream().map(this::moved).toList();
        return new Spread(spread.typical(), moved, spread.ofPrediction(), spread.least(), spread.most());
    }

    private Feature moved(Feature term) {
        int column = columns.get(0).get(term.column());
        if (term instanceof Feature.Warp warp) {
            return new Feature.Warp(column, warp.knots(), warp.values());
        }
        return term instanceof Feature.Lookup lookup
                ? new Feature.Lookup(column, lookup.values(), lookup.fallback())
                : new Feature.Copy(column);
    }
}
