package dev.mercer.io;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import dev.mercer.internal.io.source.Request;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns bytes into text, in the encoding that the user or else ICU names. ASCII says nothing about an encoding, so ICU
 * is asked only at the first block that holds something else, and most files never load it.
 */
final class TextDecoder extends Reader {
    private static final int SAMPLE_BYTES = 1 << 16;

    /** ICU's confidence in text that has characters of several bytes, all of them valid. */
    private static final int VALID_UTF8 = 80;

    /** What the ASCII decoder makes of any other byte. */
    private static final char NOT_ASCII = 0xFFFD;

    private final InputStream bytes;
    private final Request request;
    private final byte[] block = new byte[1 << 13];
    private @Nullable Reader decoded;
    private @Nullable Note doubt;

    TextDecoder(InputStream bytes, Request request) {
        this.bytes = bytes;
        this.request = request;
        Charset encoding = request.settings().encoding;
        decoded = encoding == null ? null : new InputStreamReader(bytes, encoding.newDecoder());
    }

    @Override
    public int read(char[] chars, int offset, int length) throws IOException {
        if (decoded != null) {
            return decoded.read(chars, offset, length);
        }
        int count = bytes.readNBytes(block, 0, Math.min(length, block.length));
        // Whole-string calls, which the JVM runs at full speed from the start. Zero bytes are the mark of UTF-16.
        String ascii = new String(block, 0, count, StandardCharsets.US_ASCII);
        if (ascii.indexOf(NOT_ASCII) >= 0 || ascii.indexOf(0) >= 0) {
            decoded = detect(count);
            return decoded.read(chars, offset, length);
        }
        ascii.getChars(0, count, chars, offset);
        return count == 0 && length > 0 ? -1 : count;
    }

    private Reader detect(int count) throws IOException {
        byte[] sample = Arrays.copyOf(block, SAMPLE_BYTES);
        sample = Arrays.copyOf(sample, count + bytes.readNBytes(sample, count, SAMPLE_BYTES - count));
        CharsetMatch match = null;
        for (CharsetMatch next : new CharsetDetector().setText(sample).detectAll()) {
            // ICU ranks by language too, and so can put a code page above valid UTF-8 that has few accents.
            boolean certain = next.getName().equals("UTF-8") && next.getConfidence() >= VALID_UTF8;
            match = match == null || certain ? next : match;
        }
        if (match == null || !Charset.isSupported(match.getName())) {
            throw new CharacterCodingException();
        }
        Charset encoding = Charset.forName(match.getName());
        if (!encoding.name().startsWith("UTF")) {
            doubt = Note.of(
                    "The text is read as %s; if names or labels look wrong, give %s.", encoding, Setting.ENCODING);
            request.notes().add(doubt);
        }
        return new InputStreamReader(
                new SequenceInputStream(new ByteArrayInputStream(sample), bytes), encoding.newDecoder());
    }

    /** An error about the text read so far, which a wrongly detected encoding may be the cause of. */
    InputException explained(InputException error) {
        return doubt == null ? error : new InputException(Note.of("%s (%s)", error.note(), doubt), error);
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
