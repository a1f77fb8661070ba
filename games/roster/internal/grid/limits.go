package grid

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/contender/contender/internal/limit"
)

// uncheckedBytes is how much of an input is held in memory before it is known to be within the limits.
const uncheckedBytes = 16 << 20

// ErrRows is the error for a file with too many rows.
var ErrRows = fmt.Errorf("the file has over %d rows, which is the limit", limit.Entries)

var errBytes = fmt.Errorf("the file is larger than %d MiB, which is the limit", limit.FileBytes>>20)

// ReadAll returns all that r holds, or refuses it for passing a limit. A large
// input is measured before memory is set aside for it, so an endless one costs little.
func ReadAll(r io.Reader) (string, error) {
	var all strings.Builder
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > limit.FileBytes {
			return "", errBytes
		} else if err == nil {
			all.Grow(int(min(info.Size(), uncheckedBytes+1)))
		}
	}
	r = io.TeeReader(r, new(sizeLimiter))
	if _, err := io.CopyN(&all, r, uncheckedBytes+1); err == io.EOF {
		return all.String(), nil
	} else if err != nil {
		return "", err
	}
	if isNoise(all.String()) {
		return "", errNotText
	}
	if spool, err := os.CreateTemp("", "contender-*"); err == nil { // with nowhere to spool, memory must do
		// Where an open file can be removed, even a killed process leaves nothing behind.
		if os.Remove(spool.Name()) != nil {
			defer os.Remove(spool.Name())
		}
		defer spool.Close()
		size, err := io.Copy(spool, r)
		if err != nil {
			return "", err
		}
		all.Grow(int(size))
		r = io.NewSectionReader(spool, 0, size)
	}
	_, err := io.Copy(&all, r)
	return all.String(), err
}

// A sizeLimiter is a writer that fails once what it has been given passes a limit.
// It works on undecoded bytes, so its count of rows may fall short, never over.
type sizeLimiter struct {
	bytes       int64
	lines, rows int
	length      int  // of the line so far
	filled      bool // the row so far is not blank
	quoted      bool
	afterCR     bool
	lineless    bool // a workbook or JSON, whose lines mean nothing
}

func (s *sizeLimiter) Write(p []byte) (int, error) {
	if s.bytes == 0 {
		first := bytes.TrimLeft(p, "\xef\xbb\xbf\xfe\xff\x00 \t\r\n")
		s.lineless = bytes.HasPrefix(p, []byte(zipMagic)) || len(first) > 0 && (first[0] == '[' || first[0] == '{')
	}
	if s.bytes += int64(len(p)); s.bytes > limit.FileBytes {
		return 0, errBytes
	}
	if s.lineless {
		return len(p), nil
	}
	start := -s.length
	for i, b := range p {
		switch {
		case b > '"':
			s.filled, s.afterCR = true, false
		case b == '"':
			s.quoted, s.filled, s.afterCR = !s.quoted, true, false
		case b == '\n' || b == '\r':
			if i-start > limit.LineBytes {
				return 0, s.longLine()
			}
			start = i + 1
			s.endLine(b)
		}
	}
	// Titles, a header and footers are rows too, and comments run over several lines.
	const spareRows, linesARow = 1000, 10
	switch s.length = len(p) - start; {
	case s.length > limit.LineBytes:
		return 0, s.longLine()
	case s.rows > limit.Entries+spareRows, s.lines > limit.Entries*linesARow:
		return 0, ErrRows
	}
	return len(p), nil
}

func (s *sizeLimiter) endLine(b byte) {
	if b == '\r' || !s.afterCR {
		s.lines++
	}
	if s.filled && !s.quoted {
		s.rows++
	}
	s.filled, s.afterCR = false, b == '\r'
}

func (s *sizeLimiter) longLine() error {
	return fmt.Errorf("line %d is longer than %d MiB, which is the limit", s.lines+1, limit.LineBytes>>20)
}
