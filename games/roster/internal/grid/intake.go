package grid

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/contender/contender/internal/limit"
)

// trusted is how much of an input is held in memory before it is known to be within the limits.
const trusted = 16 << 20

// ErrRows is the error for a file with too many rows.
var ErrRows = fmt.Errorf("the file has over %d rows, which is the limit", limit.Entries)

var errBytes = fmt.Errorf("the file is larger than %d MiB, which is the limit", limit.FileBytes>>20)

// ReadAll returns all that r holds, or refuses it for passing a limit. A large
// input is measured before memory is set aside for it, so an endless one costs little.
func ReadAll(r io.Reader) (string, error) {
	var head strings.Builder
	file, start, size := regular(r)
	if size > limit.FileBytes {
		return "", errBytes
	}
	meter := new(gauge)
	if size > trusted {
		if _, err := io.Copy(meter, struct{ io.Reader }{file}); err != nil {
			return "", err
		}
		return reread("", file, start, meter.bytes)
	}
	head.Grow(int(size))
	if _, err := io.CopyN(io.MultiWriter(meter, doubler{&head}), r, trusted+1); err == io.EOF {
		return head.String(), nil
	} else if err != nil {
		return "", err
	}
	if isNoise(head.String()) {
		return "", errNotText
	}

	spool, err := os.CreateTemp("", "contender-*")
	if err != nil { // with nowhere to spool, memory must do
		_, err = io.Copy(io.MultiWriter(meter, &head), r)
		return head.String(), err
	}
	// Where an open file can be removed, even a killed process leaves nothing behind.
	if os.Remove(spool.Name()) != nil {
		defer os.Remove(spool.Name())
	}
	defer spool.Close()
	rest, err := io.Copy(io.MultiWriter(meter, spool), r)
	if err != nil {
		return "", err
	}
	return reread(head.String(), spool, 0, rest)
}

// A doubler doubles its builder's room as it fills, where the builder would add a quarter.
type doubler struct{ text *strings.Builder }

func (d doubler) Write(p []byte) (int, error) {
	d.text.Grow(len(p))
	return d.text.Write(p)
}

// regular returns r as a file, with its position and the bytes after it, if it is a regular file.
func regular(r io.Reader) (file *os.File, start, size int64) {
	file, ok := r.(*os.File)
	if !ok {
		return nil, 0, 0
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil, 0, 0
	}
	if start, err = file.Seek(0, io.SeekCurrent); err != nil {
		return nil, 0, 0
	}
	return file, start, max(info.Size()-start, 0)
}

func reread(head string, file *os.File, start, size int64) (string, error) {
	var all strings.Builder
	all.Grow(len(head) + int(size))
	all.WriteString(head)
	_, err := io.Copy(&all, io.NewSectionReader(file, start, size))
	return all.String(), err
}

// A gauge is a writer that fails once what it has been given passes a limit.
// It works on undecoded bytes, so its count of rows may fall short, never over.
type gauge struct {
	bytes       int64
	lines, rows int
	length      int  // of the line so far
	filled      bool // the row so far is not blank
	quoted      bool
	afterCR     bool
	lineless    bool // a workbook or JSON, whose lines mean nothing
}

func (g *gauge) Write(p []byte) (int, error) {
	if g.bytes == 0 {
		first := bytes.TrimLeft(p, "\xef\xbb\xbf\xfe\xff\x00 \t\r\n")
		g.lineless = bytes.HasPrefix(p, []byte(zipMagic)) || len(first) > 0 && (first[0] == '[' || first[0] == '{')
	}
	if g.bytes += int64(len(p)); g.bytes > limit.FileBytes {
		return 0, errBytes
	}
	if g.lineless {
		return len(p), nil
	}
	start := -g.length
	for i, b := range p {
		switch {
		case b > '"':
			g.filled, g.afterCR = true, false
		case b == '"':
			g.quoted, g.filled, g.afterCR = !g.quoted, true, false
		case b == '\n' || b == '\r':
			if i-start > limit.LineBytes {
				return 0, g.longLine()
			}
			start = i + 1
			g.endLine(b)
		}
	}
	// Titles, a header and footers are rows too, and comments run over several lines.
	const spareRows, linesARow = 1000, 10
	switch g.length = len(p) - start; {
	case g.length > limit.LineBytes:
		return 0, g.longLine()
	case g.rows > limit.Entries+spareRows, g.lines > limit.Entries*linesARow:
		return 0, ErrRows
	}
	return len(p), nil
}

func (g *gauge) endLine(b byte) {
	if b == '\r' || !g.afterCR {
		g.lines++
	}
	if g.filled && !g.quoted {
		g.rows++
	}
	g.filled, g.afterCR = false, b == '\r'
}

func (g *gauge) longLine() error {
	return fmt.Errorf("line %d is longer than %d MiB, which is the limit", g.lines+1, limit.LineBytes>>20)
}
