package dev.mercer.internal.io.arff;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.io.source.Limits;
import dev.mercer.internal.io.source.Request;
import dev.mercer.internal.io.source.Row;
import dev.mercer.internal.io.source.RowSource;
import dev.mercer.internal.io.types.NumberSpelling;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StreamTokenizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The rows of a file in Weka's ARFF, dense or sparse. Its nominal attributes are categories, whatever they hold. */
public final class ArffRows implements RowSource {
    private final Reader text;
    private final StreamTokenizer tokens;
    private final Request request;
    private final List<String> names = new ArrayList<>();
    private final BitSet nominal = new BitSet();

    /** What each attribute is where a sparse row leaves it out. */
    private final List<String> zeros = new ArrayList<>();

    public ArffRows(Reader text, Request request) throws IOException {
        this.text = text;
        this.request = request;
        tokens = new StreamTokenizer(new BufferedReader(text));
        tokens.resetSyntax();
        tokens.wordChars(' ' + 1, 0xFF);
        tokens.whitespaceChars(0, ' ');
        tokens.whitespaceChars(',', ',');
        "{}".chars().forEach(tokens::ordinaryChar);
        "'\"".chars().forEach(tokens::quoteChar);
        tokens.commentChar('%');
        tokens.eolIsSignificant(true);
        readHeader();
    }

    /** Whether the first line that is no comment names a relation. */
    public static boolean recognises(String text) {
        return text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("%"))
                .limit(1)
                .anyMatch(line -> line.matches("(?i)@relation\\s.*"));
    }

    private void readHeader() throws IOException {
        while (!(startLine() && word().equalsIgnoreCase("@data"))) {
            if (tokens.ttype == StreamTokenizer.TT_EOF) {
                throw new InputException(request.source() + " is an ARFF file with no @data line; copy it again");
            } else if (word().equalsIgnoreCase("@attribute")) {
                readAttribute();
            }
            while (!atEnd()) {
                tokens.nextToken();
            }
        }
    }

    private void readAttribute() throws IOException {
        if (names.size() == Limits.COLUMNS) {
            throw fault("more columns than the limit of " + Limits.COLUMNS + "; save it as a LIBSVM file");
        }
        tokens.nextToken();
        String name = word();
        boolean listed = tokens.nextToken() == '{';
        if (listed) {
            tokens.nextToken();
        } else if (word().equalsIgnoreCase("relational")) {
            throw fault("the attribute " + Names.quoted(name) + " is relational; save one flat table");
        }
        nominal.set(names.size(), listed);
        names.add(name);
        zeros.add(listed ? word() : "0");
    }

    /** Moves to the first token of the next line that has one; false at the end. */
    private boolean startLine() throws IOException {
        while (tokens.nextToken() == StreamTokenizer.TT_EOL) {
            // An empty line, or a comment.
        }
        return tokens.ttype != StreamTokenizer.TT_EOF;
    }

    private boolean atEnd() {
        return tokens.ttype == StreamTokenizer.TT_EOL || tokens.ttype == StreamTokenizer.TT_EOF;
    }

    private String word() {
        return Objects.requireNonNullElse(tokens.sval, "");
    }

    @Override
    public boolean next(Row row) throws IOException {
        if (!startLine()) {
            return false;
        }
        row.start(tokens.lineno());
        if (tokens.ttype == '{') {
            readSparse(row);
        } else {
            for (; !atEnd() && tokens.ttype != '{'; tokens.nextToken()) {
                row.add(cell());
            }
        }
        if (row.size() != names.size()) {
            throw new InputException(row.where() + " has " + row.size() + " values, but there are " + names.size()
                    + " attributes; write ? for a missing value, and put one that holds a space or a comma in quotes");
        }
        for (; !atEnd(); tokens.nextToken()) {
            request.note(
                    "Left out the weights in braces after the rows; put them in a column, for %s.", Setting.WEIGHT);
        }
        return true;
    }

    private void readSparse(Row row) throws IOException {
        for (tokens.nextToken(); tokens.ttype != '}'; tokens.nextToken()) {
            double index = NumberSpelling.plain(word());
            tokens.nextToken();
            if (!(index >= row.size() && index < names.size()) || tokens.sval == null) {
                throw new InputException(
                        row.where() + ": a sparse row must be {index value, ...}, with indices that rise"
                                + " from 0 and stay under " + names.size());
            }
            addZeros(row, (int) index);
            row.add(cell());
        }
        addZeros(row, names.size());
        tokens.nextToken();
    }

    private void addZeros(Row row, int end) {
        while (row.size() < end) {
            row.add(zeros.get(row.size()));
        }
    }

    private String cell() {
        return tokens.ttype == StreamTokenizer.TT_WORD && word().equals("?") ? "" : word();
    }

    private InputException fault(String problem) {
        return new InputException(request.source() + ", row " + tokens.lineno() + ": " + problem);
    }

    @Override
    public Optional<List<String>> names() {
        return Optional.of(names);
    }

    @Override
    public boolean isCategorical(int column) {
        return nominal.get(column);
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
