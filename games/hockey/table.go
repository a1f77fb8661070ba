package hockey

import (
	"encoding/binary"
	"slices"
)

// A tally is a score packed so that tallies add up, and home prefers the
// greater: for each position, netStep·(net goals + 1) + home's goals.
// A round's tally is below 128.
type tally = uint8

const netStep = 8

func (s score) tally(positions int) tally { return tally(netStep*(s.net()+positions) + s.home) }

// untally returns the score of a round.
func untally(t tally) score {
	home := int(t % netStep)
	return score{home, home - (int(t/netStep) - lineSize)}
}

// multisets[k][n] counts the ways to choose k players from n skills.
var multisets = func() (count [lineSize + 1][topSkill + 2]int32) {
	for n := range count[0] {
		count[0][n] = 1
		for k := 1; k <= lineSize && n > 0; k++ {
			count[k][n] = count[k][n-1] + count[k-1][n]
		}
	}
	return count
}()

// A table holds every line's result against every other, with home's best
// arrangement. Lines are numbered by the combinatorial number system (Knuth,
// TAOCP 7.2.1.3), so that those with one strongest player are consecutive.
type table struct {
	least   uint8 // the least skill
	lines   int
	tallies []tally // a row for each of away's lines
}

// number returns the number of a line, or of part of one.
func (t *table) number(players []uint8) int {
	n := int32(0)
	for i, skill := range players {
		n += multisets[len(players)-i][skill-t.least]
	}
	return int(n)
}

// row returns the tallies of all home's lines against one of away's.
func (t *table) row(away uint16) []tally { return t.tallies[int(away)*t.lines:][:t.lines] }

// round returns the score of two lines.
func (t *table) round(home, away line) score {
	return untally(t.row(uint16(t.number(away[:])))[t.number(home[:])])
}

// game returns the score that Rules.rounds gives.
func (t *table) game(home, away lineup, answer int) score {
	second, third := home[(answer+1)%lineCount], home[(answer+2)%lineCount]
	rest := t.round(second, away[1]).plus(t.round(third, away[2]))
	if swapped := t.round(third, away[1]).plus(t.round(second, away[2])); swapped.better(rest) {
		rest = swapped
	}
	return t.round(home[answer], away[0]).plus(rest)
}

// newTable builds the table for lines of one player, then two, and so on.
func newTable(rules Rules) *table {
	t := &table{least: uint8(rules.MinSkill), lines: 1, tallies: make([]tally, 1+8)}
	for size := 1; size <= lineSize; size++ {
		t = t.extend(rules, size)
	}
	return t
}

// extend returns the table for lines of the given size, one more than t's.
// Home's strongest player faces one of away's, and t has the result of the rest.
func (t *table) extend(rules Rules, size int) *table {
	skills := rules.MaxSkill - rules.MinSkill + 1
	next := &table{least: t.least, lines: int(multisets[size][skills])}
	next.tallies = make([]tally, next.lines*next.lines+8) // raise overruns by up to a word
	rest := make([]uint8, 0, size)
	for away := range rules.lines(size) {
		row := next.tallies[next.number(away)*next.lines:]
		for i, faced := range away {
			if i > 0 && faced == away[i-1] {
				continue
			}
			rest = slices.Delete(append(rest[:0], away...), i, i+1)
			restRow := t.tallies[t.number(rest)*t.lines:]
			for top := range skills {
				gain := rules.faceOff(t.least+uint8(top), faced).tally(1)
				raise(row[multisets[size][top]:], restRow, int(multisets[size-1][top+1]), gain)
			}
		}
	}
	return next
}

// Masks for working on the eight bytes of a word at once.
const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

// greater returns the greater of each pair of bytes, all below 128.
func greater(a, b uint64) uint64 {
	excess := (a | highBits) - b
	keep := excess & highBits
	return b + excess&(keep-keep>>7)
}

// raise sets row[i] to at least rest[i] + gain for each i below n, eight at a time.
func raise(row, rest []tally, n int, gain tally) {
	gains := uint64(gain) * lowBits
	for i := 0; i < n; i += 8 {
		offer := binary.LittleEndian.Uint64(rest[i:]) + gains
		if n-i < 8 {
			offer &= 1<<(8*(n-i)) - 1
		}
		binary.LittleEndian.PutUint64(row[i:], greater(binary.LittleEndian.Uint64(row[i:]), offer))
	}
}
