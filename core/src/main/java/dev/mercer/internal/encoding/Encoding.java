package dev.mercer.internal.encoding;

import dev.mercer.internal.columns.Fence;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.sampling.SplitMix;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import java.util.Arrays;
import java.util.Optional;

/** How one input column becomes one encoded column or, for a sparse block, many. It is plain data. */
public sealed interface Encoding {
    /** The index of its column in {@link TableEncoder#inputs()}. */
    int input();

    /** The number of encoded columns that it makes. */
    default int width() {
        return 1;
    }

    /**
     * A numeric column, (r − centre) / scale, where r is the reading of the cell, or {@code fill} if that is missing.
     *
     * @param least the least reading in the training rows
     * @param greatest the greatest
     * @param fence a cell outside it counts as missing
     */
    record Numeric(
            int input,
            Reading reading,
            double fill,
            double centre,
            double scale,
            double least,
            double greatest,
            Optional<Fence> fence)
            implements Encoding {
        public Numeric {
            boolean finite = Double.isFinite(fill) && Double.isFinite(centre) && Double.isFinite(scale);
            if (!(finite && scale > 0 && least <= greatest)) {
                throw new InputException("a numeric encoding needs finite figures and a positive scale");
            }
        }

        /** The encoding of a cell's value, NaN being a missing cell. */
        public double encode(double value) {
            double read = reading.of(fence.isPresent() ? fence.get().screen(value) : value);
            return standardised(Double.isNaN(read) ? fill : read, centre, scale);
        }
    }

    /**
     * A categorical column of codes: a label's place in {@code labels}, or −1 for an unseen one. A missing cell has the
     * code after the last label if training rows had such cells, and otherwise −1.
     */
    record Categories(int input, Labels labels, boolean codesMissing) implements Encoding {
        public int count() {
            return labels.size() + (codesMissing ? 1 : 0);
        }

        public int missingCode() {
            return codesMissing ? labels.size() : Labels.UNSEEN;
        }
    }

    /**
     * Free text, which goes {@linkplain dev.mercer.numeric.DensePoints#text beside the points} for a predictor to read.
     * The encoded cell only tells texts apart, so that rows are known again by their text too.
     */
    record Text(int input) implements Encoding {
        /** A number from 0 to 1, in which spelling has no more say than in a category. */
        static double fingerprint(String cell) {
            return (SplitMix.ofText(Names.key(cell)) >>> 11) * 0x1p-53;
        }
    }

    /**
     * A sparse block, whose feature {@code firstIndex + j} becomes encoded column j, unless only some are {@code used}.
     * Other features are ignored.
     *
     * @param dense whether the points are made dense, as they are for a narrow or well-filled block
     * @param scaling no rows if values pass through; else one for each column, its centre (0 unless dense) and its scale
     * @param largest the largest encoded magnitude in the training rows
     * @param overflow whether the last column is instead the Euclidean norm of all other features, which then count in
     *     a distance as they do in LIBSVM
     * @param fences if training rows had wild values: a row for each column, or one for all, with the least and the
     *     greatest value to believe, and the value that stands for any other
     */
    record Block(
            int input,
            int firstIndex,
            int width,
            boolean dense,
            Matrix scaling,
            double largest,
            boolean overflow,
            Optional<Used> used,
            Optional<Matrix> fences)
            implements Encoding {
        public Block {
            boolean valid = width > 0 && (scaling.rows() == 0 || (scaling.rows() == width && scaling.columns() == 2));
            for (int j = 0; valid && j < scaling.rows(); j++) {
                valid = Double.isFinite(scaling.get(j, 0)) && scaling.get(j, 1) > 0;
            }
            if (!valid) {
                throw new InputException("a sparse block needs a centre and a positive scale for each column, or none");
            }
            boolean counted = used.isEmpty() || used.get().places().length == width - (overflow ? 1 : 0);
            if (!counted || !fences.stream().allMatch(f -> f.columns() == 3 && (f.rows() == 1 || f.rows() == width))) {
                throw new InputException("a sparse block's features and fences must match its columns");
            }
        }

        public double centre(int column) {
            return scaling.rows() == 0 ? 0 : scaling.get(column, 0);
        }

        public double scale(int column) {
            return scaling.rows() == 0 ? 1 : scaling.get(column, 1);
        }

        /** How many features the training file numbered, used or not. */
        public int span() {
            return used.map(Used::span).orElse(width);
        }

        /** The number that a file gives to a column's feature. */
        public int feature(int column) {
            return firstIndex
                    + used.map(some -> column < some.places.length ? some.places[column] : some.span)
                            .orElse(column);
        }

        /** The column of a feature; negative if it has none of its own. */
        int column(int feature) {
            int place = feature - firstIndex;
            if (used.isPresent()) {
                return Arrays.binarySearch(used.get().places(), place);
            }
            return place < width - (overflow ? 1 : 0) ? place : -1;
        }

        /** The value itself, unless it lies outside its column's fence. */
        double believed(int column, double value) {
            if (fences.isEmpty()) {
                return value;
            }
            Matrix limits = fences.get();
            int row = limits.rows() == 1 ? 0 : column;
            return (value < limits.get(row, 0) || value > limits.get(row, 1)) ? limits.get(row, 2) : value;
        }

        double encode(int column, double value) {
            return standardised(believed(column, value), centre(column), scale(column));
        }
    }

    /**
     * The features of a wide block that training rows had, so that the others cost nothing.
     *
     * @param span how many features the training file numbered
     * @param places their ascending places among those, from 0
     */
    @SuppressWarnings("ArrayRecordComponent") // There may be millions.
    record Used(int span, int[] places) {
        public Used {
            for (int i = 0; i < places.length; i++) {
                if (places[i] <= (i == 0 ? -1 : places[i - 1]) || places[i] >= span) {
                    throw new InputException("a sparse block's features must ascend, within its span");
                }
            }
        }
    }

    /** Standardised values are held within ±10¹², so that squared distances stay finite even in floats. */
    private static double standardised(double value, double centre, double scale) {
        return centre == 0 && scale == 1 ? value : Math.max(-1e12, Math.min(1e12, (value - centre) / scale));
    }
}
