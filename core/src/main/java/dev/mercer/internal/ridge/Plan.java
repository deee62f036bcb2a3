package dev.mercer.internal.ridge;

import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Words;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Resources;

/**
 * How a ridge problem will be solved, decided from its sizes before anything large is allocated. Work is counted in
 * columns of a distance, not in seconds, so the choice is the same on every machine that has the memory.
 */
public sealed interface Plan {
    /** The memory that the solve takes beyond its input. */
    double bytes();

    /** A few words for people. */
    String describe();

    /**
     * The sizes that decide a plan.
     *
     * @param cost the work for one cell of the kernel's matrix
     */
    record Sizes(long rows, double cost, int outputs) {
        /** The vectors of a solve and the prepared copies of the rows. */
        double vectorBytes() {
            return rows * (16.0 * Math.min(cost, 2000) + 80.0 * outputs);
        }

        /** The work of one product with the symmetric matrix. */
        public double productWork() {
            return rows * (double) rows / 2 * (cost + 2 * outputs);
        }
    }

    /** Cholesky on half of the matrix, in floats where the noise allows. */
    record Direct(Sizes sizes) implements Plan {
        /** Only the pages of the lower triangle are ever touched. */
        public static double matrixBytes(long rows) {
            return rows * (4.0 * rows + 8192);
        }

        @Override
        public double bytes() {
            return matrixBytes(sizes.rows) + sizes.vectorBytes();
        }

        public double work() {
            // Filling and refining take a few products; a column of a distance costs about four of Cholesky's flops.
            return 5 * sizes.productWork() + Math.pow((double) sizes.rows, 3) / 13;
        }

        @Override
        public String describe() {
            return "exact, by Cholesky, in " + Words.bytes(bytes());
        }
    }

    /** Conjugate gradients, with a preconditioner on {@code rank} landmarks. */
    record Iterative(Sizes sizes, int rank) implements Plan {
        static final int LEAST_RANK = 32;
        private static final double BYTES_PER_FEATURE = 16;
        private static final double NEIGHBOUR_BYTES = 360;
        private static final double PRODUCTS_PER_DIGIT = 5;

        /** The features of all rows lie in one array. */
        private static final double MOST_FEATURES = 2e9;

        /** The more digits are wanted, the more landmarks pay. */
        static Iterative within(Sizes sizes, double tolerance, long budget) {
            double wanted = (1 - 0.7 * Math.log10(tolerance)) * Math.sqrt((double) sizes.rows);
            double spare = (budget - sizes.vectorBytes()) / sizes.rows - NEIGHBOUR_BYTES;
            double rank = Math.min(Math.min(wanted, spare / BYTES_PER_FEATURE), MOST_FEATURES / sizes.rows);
            return new Iterative(sizes, Math.min((int) sizes.rows, Math.max((int) rank / LEAST_RANK, 1) * LEAST_RANK));
        }

        @Override
        public double bytes() {
            return sizes.vectorBytes() + sizes.rows * (NEIGHBOUR_BYTES + BYTES_PER_FEATURE * rank);
        }

        double work(double tolerance) {
            double products = 3 - PRODUCTS_PER_DIGIT * Math.log10(tolerance);
            double preconditioning = 40.0 * rank * sizes.rows;
            double buildingPreconditioner = sizes.rows * (4e3 * rank + 1e6);
            return products * (sizes.productWork() + preconditioning) + buildingPreconditioner;
        }

        @Override
        public String describe() {
            return "exact, by conjugate gradients, in " + Words.bytes(bytes());
        }
    }

    /** The best function on {@code centres} of the rows. */
    record Nystrom(Sizes sizes, int centres) implements Plan {

        /** A refusal serves better than a model on fewer. */
        private static final int LEAST_CENTRES = 100;

        /**
         * Up to {@code wanted} centres, within a quarter of the budget: their matrices lie off the heap, beside a heap
         * that a table this large has already grown to its limit.
         */
        public static Nystrom within(Sizes sizes, int wanted, long budget) {
            int centres = (int) Math.min(wanted, sizes.rows);
            while (centres > LEAST_CENTRES && new Nystrom(sizes, centres).bytes() > budget / 4.0) {
                centres = centres * 19 / 20;
            }
            return new Nystrom(sizes, centres);
        }

        @Override
        public double bytes() {
            return centres * (8.0 * centres + 16384 + 160.0 * sizes.outputs) + sizes.rows * (40.0 + 8 * sizes.outputs);
        }

        @Override
        public String describe() {
            return "Nyström, on " + centres + " centres, in " + Words.bytes(bytes());
        }
    }

    /**
     * Exact solves in overlapping local cells.
     *
     * @param pool the most rows that the model keeps as centres
     * @param mayBeExact whether an exact solve is affordable, should cells prove worse
     */
    record Cells(Sizes sizes, int pool, boolean mayBeExact) implements Plan {
        /** The matrix of one crowded cell; more threads run only where there is room for theirs. */
        private static final double CELL_BYTES = 28e6;

        @Override
        public double bytes() {
            return CELL_BYTES + sizes.rows * (60.0 + 24 * sizes.outputs);
        }

        @Override
        public String describe() {
            return "in local cells, on at most " + pool + " centres";
        }
    }

    /** The quicker exact method of those that fit; if neither does, the smaller. */
    static Plan exact(Sizes sizes, double tolerance, long budget) {
        Direct direct = new Direct(sizes);
        Iterative iterative = Iterative.within(sizes, tolerance, budget);
        boolean better = direct.bytes() <= budget
                ? direct.work() <= iterative.work(tolerance)
                : direct.bytes() <= iterative.bytes();
        return better ? direct : iterative;
    }

    /** Refuses, with what it would need, a plan that passes the budget. */
    default void requireWithin(long budget) {
        if (bytes() > budget) {
            String process = Words.bytes((double) Resources.processFor(bytes()));
            Object otherwise =
                    this instanceof Nystrom ? Note.of("fewer %s", Setting.CENTRES) : Setting.METHOD.is("nystrom");
            throw InputException.of(
                    "the solve (%s) does not fit in the %s left for it; give a %s of %s or more, or use %s",
                    describe(), Words.bytes((double) budget), Setting.MEMORY, process, otherwise);
        }
    }
}
