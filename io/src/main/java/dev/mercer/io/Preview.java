package dev.mercer.io;

import java.io.IOException;
import java.io.Reader;

/**
 * The first lines of a text, looked at before it is read.
 *
 * @param text whole lines, without a byte order mark
 * @param whole the text from its start, likewise
 */
record Preview(String text, Reader whole) {
    private static final int LINES = 120;
    private static final int MOST_CHARS = 1 << 20;

    static Preview of(Reader reader) throws IOException {
        StringBuilder start = new StringBuilder();
        char[] chunk = new char[1 << 13];
        int lines = 0;
        int end = 0;
        int count = 0;
        while (lines < LINES && start.length() < MOST_CHARS && (count = reader.read(chunk)) >= 0) {
            for (int i = 0; i < count && lines < LINES; i++) {
                if ((chunk[i] == '\n' || chunk[i] == '\r') && (i == 0 || chunk[i - 1] > '\r')) {
                    lines++;
                    end = start.length() + i;
                }
            }
            start.append(chunk, 0, count);
        }
        int from = 0;
        while (from < start.length() && start.charAt(from) == '\uFEFF') {
            from++;
        }
        String text = start.substring(from, count < 0 || end <= from ? start.length() : end);
        return new Preview(text, new Resumed(start.substring(from), reader));
    }

    /** Whether more than one character in twenty is a control character that text does not use. */
    boolean isBinary() {
        int length = Math.min(text.length(), 2000);
        int controls = 0;
        for (int i = 0; i < length; i++) {
            controls += text.charAt(i) < '\t' || (text.charAt(i) > '\r' && text.charAt(i) < '\u001a') ? 1 : 0;
        }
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
