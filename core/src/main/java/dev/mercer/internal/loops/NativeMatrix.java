package dev.mercer.internal.loops;

import dev.mercer.numeric.Matrix;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Pointer;

/** A matrix off the heap, row by row, where BLAS can reach it without a copy; or a block of one. */
public final class NativeMatrix<A> implements AutoCloseable {
    /** OpenBLAS is quicker on aligned memory, and may sum in another order elsewhere. */
    private static final int ALIGNMENT = 64;

    private final Loops<A> loops;
    private final long address;
    private final int rows;
    private final int columns;
    private final int stride;

    /** The allocation to free; 0 for a view, and once closed. */
    private long owned;

    private NativeMatrix(Loops<A> loops, long address, int rows, int columns, int stride, long owned) {
        this.loops = loops;
        this.address = address;
        this.rows = rows;
        this.columns = columns;
        this.stride = stride;
        this.owned = owned;
    }

    /** A matrix of zeros. Pages that are never written, such as a triangle's other half, take no memory. */
    public static <A> NativeMatrix<A> allocate(Loops<A> loops, int rows, int columns) {
        Blas.load();
        // A stride that is a large power of two would put a whole column in one cache set.
        int stride = columns % 128 == 0 ? columns + 16 : columns;
        long cells = (long) rows * stride + ALIGNMENT;
        Pointer memory = Pointer.calloc(cells, loops.bytes());
        if (Pointer.isNull(memory)) {
            throw new OutOfMemoryError("no room for a matrix of " + rows + " by " + columns);
        }
        long aligned = (memory.address() + ALIGNMENT - 1) & -ALIGNMENT;
        return new NativeMatrix<>(loops, aligned, rows, columns, stride, memory.address());
    }

    /** A copy of {@code matrix}, rounded if the loops are on floats. */
    public static <A> NativeMatrix<A> of(Loops<A> loops, Matrix matrix) {
        NativeMatrix<A> copy = allocate(loops, matrix.rows(), matrix.columns());
        copy.put(matrix);
        return copy;
    }

    public Loops<A> loops() {
        return loops;
    }

    public int rows() {
        return rows;
    }

    public int columns() {
        return columns;
    }

    /** The cells from one row to the next. */
    public int stride() {
        return stride;
    }

    boolean isSingle() {
        return loops.bytes() == Float.BYTES;
    }

    /** A view, valid until this matrix is closed. */
    public NativeMatrix<A> block(int row, int column, int height, int width) {
        return new NativeMatrix<>(loops, addressOf(row, column, height, width), height, width, stride, 0);
    }

    private long addressOf(int row, int column, int height, int width) {
        if ((row | column | height | width) < 0 || row + height > rows || column + width > columns) {
            throw new IndexOutOfBoundsException("the block is not within " + rows + " by " + columns);
        }
        return address + ((long) row * stride + column) * loops.bytes();
    }

    /** Writes {@code length} cells of {@code source} into one row, from {@code column} on. */
    public void put(int row, int column, A source, int offset, int length) {
        long at = addressOf(row, column, 1, length);
        if (source instanceof float[] floats) {
            new Floats(at).put(floats, offset, length);
        } else {
            new Doubles(at).put((double[]) source, offset, length);
        }
    }

    /** Reads {@code length} cells of one row, from {@code column} on. */
    public void get(int row, int column, A target, int offset, int length) {
        long at = addressOf(row, column, 1, length);
        if (target instanceof float[] floats) {
            new Floats(at).get(floats, offset, length);
        } else {
            new Doubles(at).get((double[]) target, offset, length);
        }
    }

    /** Overwrites this matrix with one of the same shape. */
    public void put(Matrix matrix) {
        NativeMatrix<A> lines = asLines();
        A line = loops.allocate(lines.columns);
        double[] data = matrix.data();
        for (int i = 0; i < lines.rows; i++) {
            for (int j = 0; j < lines.columns; j++) {
                loops.set(line, j, data[i * lines.columns + j]);
            }
            lines.put(i, 0, line, 0, lines.columns);
        }
    }

    /** A copy on the heap. */
    public Matrix toMatrix() {
        Matrix matrix = new Matrix(rows, columns);
        NativeMatrix<A> lines = asLines();
        A line = loops.allocate(lines.columns);
        double[] data = matrix.data();
        for (int i = 0; i < lines.rows; i++) {
            lines.get(i, 0, line, 0, lines.columns);
            for (int j = 0; j < lines.columns; j++) {
                data[i * lines.columns + j] = loops.get(line, j);
            }
        }
        return matrix;
    }

    /** The whole rows of this matrix, with the cells between them, as one long row: it is copied in one native call. */
    public NativeMatrix<A> flat() {
        return new NativeMatrix<>(loops, address, 1, rows * stride, rows * stride, 0);
    }

    /** A thin matrix as one long row, so that copying it takes one native call. */
    private NativeMatrix<A> asLines() {
        boolean thin = stride == columns && columns < 128;
        return thin ? flat() : this;
    }

    public double[] diagonal() {
        double[] diagonal = new double[rows];
        A cell = loops.allocate(1);
        for (int i = 0; i < rows; i++) {
            get(i, i, cell, 0, 1);
            diagonal[i] = loops.get(cell, 0);
        }
        return diagonal;
    }

    public void addToDiagonal(double[] addends) {
        double[] diagonal = diagonal();
        A cell = loops.allocate(1);
        for (int i = 0; i < rows; i++) {
            loops.set(cell, 0, diagonal[i] + addends[i]);
            put(i, i, cell, 0, 1);
        }
    }

    DoublePointer doubles() {
        return new Doubles(address);
    }

    FloatPointer floats() {
        return new Floats(address);
    }

    /** Frees the memory, unless this is a view. */
    @Override
    public void close() {
        if (owned != 0) {
            Pointer.free(new Doubles(owned));
            owned = 0;
        }
    }

    private static final class Doubles extends DoublePointer {
        Doubles(long at) {
            address = at;
        }
    }

    private static final class Floats extends FloatPointer {
        Floats(long at) {
            address = at;
        }
    }
}
