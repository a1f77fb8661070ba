package grid

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/contender/contender/internal/text"
)

// A wideEncoding has several bytes to every character.
type wideEncoding struct {
	name, mark string
	// zeros has bit i set if byte i of every four is 0 in ASCII text.
	zeros    int
	encoding encoding.Encoding
}

// UTF-32 comes first, as one of its marks starts with one of UTF-16's.
var wideEncodings = []wideEncoding{
	{"UTF-32", "\xff\xfe\x00\x00", 0b1110, utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)},
	{"UTF-32", "\x00\x00\xfe\xff", 0b0111, utf32.UTF32(utf32.BigEndian, utf32.UseBOM)},
	{"UTF-16", "\xff\xfe", 0b1010, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
	{"UTF-16", "\xfe\xff", 0b0101, unicode.UTF16(unicode.BigEndian, unicode.UseBOM)},
}

var errNotText = errors.New("this is not text or an .xlsx workbook; if it is text, name its encoding with Options.Encoding")

// decodeText returns raw as UTF-8 with LF line ends, and records its encoding.
func (d *Document) decodeText(raw, name string) (string, error) {
	decoded, err := d.toUTF8(raw, name)
	if err != nil {
		return "", err
	}
	if isBinary(decoded) {
		return "", errNotText
	}
	decoded = strings.TrimPrefix(decoded, "\ufeff")
	decoded = strings.ReplaceAll(decoded, "\r\n", "\n")
	return strings.ReplaceAll(decoded, "\r", "\n"), nil
}

func (d *Document) toUTF8(raw, name string) (string, error) {
	named, err := lookUp(name)
	if err != nil {
		return "", err
	}
	zeros := zeroPattern(raw)
	for _, w := range wideEncodings {
		// A byte-order mark is surer than an option that may be meant for another file.
		if strings.HasPrefix(raw, w.mark) || named == nil && zeros == w.zeros {
			d.Encoding = w.name
			return w.encoding.NewDecoder().String(raw)
		}
	}
	switch {
	case named != nil && !strings.HasPrefix(raw, "\ufeff"):
		d.Encoding = name
		return named.NewDecoder().String(raw)
	case utf8.ValidString(raw):
		return raw, nil
	}
	return d.guessCodePage(raw), nil
}

// lookUp returns the encoding of that name, or nil for no name.
func lookUp(name string) (encoding.Encoding, error) {
	if name == "" {
		return nil, nil
	}
	aliases := map[string]string{
		"cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5",
		"latin-1": "latin1", "macroman": "macintosh", "mac-roman": "macintosh",
	}
	known := strings.ToLower(name)
	if alias, ok := aliases[known]; ok {
		known = alias
	}
	if found, err := htmlindex.Get(known); err == nil {
		return found, nil
	}
	common := strings.Fields("utf-8 utf-16le utf-16be windows-1250 windows-1251 windows-1252 macintosh shift_jis gbk big5 euc-kr")
	return nil, fmt.Errorf("Options.Encoding: %w", text.Unknown("encoding", name, common))
}

// zeroPattern has bit i set if byte i of every four is mostly 0 at the start of raw.
func zeroPattern(raw string) int {
	start := raw[:min(len(raw), 4096)]
	var zeros [4]int
	for i := range len(start) {
		if start[i] == 0 {
			zeros[i%4]++
		}
	}
	pattern := 0
	for i, n := range zeros {
		if n*8 > len(start) {
			pattern |= 1 << i
		}
	}
	return pattern
}

// guessCodePage decodes text that is not UTF-8. Lines that are stay as they
// are, since a file that was edited on two systems has both.
func (d *Document) guessCodePage(raw string) string {
	page := charmap.Windows1252
	d.Encoding, d.Guessed = "Windows-1252", true
	if looksMacRoman(raw) {
		page, d.Encoding = charmap.Macintosh, "Mac Roman"
	}
	var out strings.Builder
	out.Grow(len(raw) + len(raw)/8)
	for line := range strings.Lines(raw) {
		if utf8.ValidString(line) {
			out.WriteString(line)
			continue
		}
		for i := range len(line) {
			out.WriteRune(page.DecodeByte(line[i]))
		}
	}
	return out.String()
}

// looksMacRoman reports whether the bytes that follow a letter are more often
// small accented letters in Mac Roman than in Windows-1252.
func looksMacRoman(raw string) bool {
	mac, windows := 0, 0
	for i := 1; i < len(raw); i++ {
		if b := raw[i]; b >= 0x80 && raw[i-1]|0x20 >= 'a' && raw[i-1]|0x20 <= 'z' {
			switch {
			case b >= 0xdf:
				windows++
			case b >= 0x87 && b <= 0x90, b == 0x9d, b == 0x9f: // in Windows-1252, never inside a word
				mac++
			}
		}
	}
	return mac > windows
}

// isBinary reports whether text starts with more control characters than people type.
func isBinary(text string) bool {
	start := text[:min(len(text), 4096)]
	controls := 0
	for i := range len(start) {
		if b := start[i]; b < '\t' || b > '\r' && b < 0x1a || b > 0x1b && b < ' ' {
			controls++
		}
	}
	return controls > 4 && controls*20 > len(start)
}

// isNoise reports whether raw starts like neither a workbook nor text in any encoding.
func isNoise(raw string) bool {
	marked := slices.ContainsFunc(wideEncodings, func(w wideEncoding) bool { return strings.HasPrefix(raw, w.mark) })
	return !strings.HasPrefix(raw, zipMagic) && !marked && zeroPattern(raw) == 0 && isBinary(raw)
}
