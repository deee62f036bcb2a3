package dev.mercer.internal.io.source;

import java.io.IOException;
import java.io.Reader;
import java.util.function.IntPredicate;

/**
 * The first lines of a text, looked at before it is read.
 *
 * @param text whole lines, without a byte order mark or a block of comments
 * @param whole the text from its start, likewise
 */
public record Preview(String text, Reader whole) {
    private static final int LINES = 120;
    private static final int MOST_CHARS = 1 << 20;

    public static Preview of(Reader reader) throws IOException {
        StringBuilder start = new StringBuilder();
        char[] chunk = new char[1 << 13];
        int lines = 0;
        int end = 0;
        int count = 0;
        char previous = '\n';
        while (lines < LINES && start.length() < MOST_CHARS && (count = reader.read(chunk)) >= 0) {
            for (int i = 0; i < count && lines < LINES; previous = chunk[i++]) {
                if (isLineEnd(previous) && !isLineEnd(chunk[i]) && chunk[i] != '#' && chunk[i] != '%') {
                    lines++;
                    end = start.length() + i;
                }
            }
            start.append(chunk, 0, count);
        }
        int tail = count < 0 || lines < 2 ? 0 : start.length() - end;
        while (!start.isEmpty() && start.charAt(0) == '\uFEFF') {
            start.deleteCharAt(0);
        }
        String whole = withoutComments(start);
        return new Preview(whole.substring(0, Math.max(whole.length() - tail, 0)), new Resumed(whole, reader));
    }

    private static boolean isLineEnd(char c) {
        return c == '\n' || c == '\r';
    }

    /**
     * Empties the comment lines at the start, whose quotes and commas are prose. The last stays, without its quotes, since
     * it may be the header.
     */
    private static String withoutComments(StringBuilder text) {
        StringBuilder lineEnds = new StringBuilder();
        int last = 0;
        int at = 0;
        while (at + 1 < text.length() && text.charAt(at) == '#' && " #\r\n".indexOf(text.charAt(at + 1)) >= 0) {
            lineEnds.append(at > 0 ? "\n" : "");
            for (last = at; at < text.length() && !isLineEnd(text.charAt(at)); ) {
                at++;
            }
            at += at + 1 < text.length() && text.charAt(at) == '\r' && text.charAt(at + 1) == '\n' ? 2 : 1;
        }
        at = Math.min(at, text.length());
        return lineEnds.append(text.substring(last, at).replace("\"", ""))
                .append(text, at, text.length())
                .toString();
    }

    /** Whether more than one character in twenty is a control character that text does not use. */
    public boolean isBinary() {
        int length = Math.min(text.length(), 2000);
        IntPredicate isControl = c -> c < '\t' || (c > '\r' && c < '\u001a');
        long controls = text.chars().limit(length).filter(isControl).count();
        return controls > 2 && controls > length / 20;
    }

    private static final class Resumed extends Reader {
        private final String start;
        private final Reader rest;
        private int position;

        Resumed(String start, Reader rest) {
            this.start = start;
            this.rest = rest;
        }

        @Override
        public int read(char[] chars, int offset, int length) throws IOException {
            if (position == start.length()) {
                return rest.read(chars, offset, length);
            }
            int count = Math.min(length, start.length() - position);
            start.getChars(position, position + count, chars, offset);
            position += count;
            return count;
        }

        @Override
        public void close() throws IOException {
            rest.close();
        }
    }
}
