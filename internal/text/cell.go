package text

import (
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
)

// A Cell is one place in a [Table].
type Cell struct {
	text string
	// halves, unless it is 0, is twice a number that is not yet spelled. Most
	// of a long table is counts and half points, which need no string of their own.
	halves uint32
}

// TextCell returns a cell of text.
func TextCell(s string) Cell { return Cell{text: s} }

// NumberCell returns a cell that reads as [Number] does.
func NumberCell(x float64, decimals int) Cell {
	if halves := uint32(2 * x); x > 0 && x < 1<<31 && float64(halves) == 2*x && decimals > 0 {
		return Cell{halves: halves}
	}
	return Cell{text: Number(x, decimals)}
}

func (c Cell) String() string {
	if c.halves == 0 {
		return c.text
	}
	return string(c.appendTo(make([]byte, 0, 16)))
}

func (c Cell) appendTo(line []byte) []byte {
	if c.halves == 0 {
		return append(line, c.text...)
	}
	line = strconv.AppendUint(line, uint64(c.halves/2), 10)
	if c.halves%2 == 1 {
		return append(line, ".5"...)
	}
	return line
}

// shown returns a cell as it is printed, and the terminal cells that it fills.
func (c Cell) shown() (_ Cell, width int) {
	switch {
	case c.halves != 0:
		width = 1 + len(".5")*int(c.halves%2)
		for power := uint64(10); power <= uint64(c.halves/2); power *= 10 {
			width++
		}
		return c, width
	case IsASCII(c.text):
		return c, len(c.text)
	}
	plain := Plain(c.text)
	return TextCell(plain), uniseg.StringWidth(plain)
}

// isFigure reports whether a cell has only digits and the signs that go with them.
func (c Cell) isFigure() bool {
	for _, r := range c.text {
		if (r < '0' || r > '9') && !strings.ContainsRune(".+-−±% ", r) {
			return false
		}
	}
	return true
}
