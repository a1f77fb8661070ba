package kernel

import (
	"math"
	"slices"
)

const (
	// CellLanes is the number of opponents that a table holds at once.
	CellLanes = 8 * cellWords
	// TableTowns is the most towns in a table, whose words must have 16-bit addresses.
	TableTowns = 32
)

// A Record counts one side's wins and losses.
type Record struct{ Wins, Losses uint32 }

// A Table plays many entries against a field of one-byte lanes, CellLanes
// opponents at a time. It first works out a cell for every code in every town: what
// it takes from each of them. A match is then one addition for each town, and no comparison.
type Table struct {
	Records []Record // of the entries so far
	field   *Field
	picks   []uint16 // for each entry and town, the word at which its cell starts
	highest int32    // of the entries' amounts
	cells   []uint64 // for each code from 1, and within that for each town
}

// Reset removes the entries, and keeps the memory.
func (t *Table) Reset(f *Field) {
	*t = Table{Records: t.Records[:0], field: f, picks: t.picks[:0], cells: t.cells}
}

// Add adds an entry whose codes are one more than its amounts. If one is too high
// for a lane, or there are too many entries to count, it returns false, and the table must be reset.
func (t *Table) Add(amounts []int32) bool {
	before, highest := len(t.picks), t.highest
	t.picks, t.Records = slices.Grow(t.picks, len(amounts))[:before+len(amounts)], append(t.Records, Record{})
	picks, stride := t.picks[before:][:len(amounts)], int32(len(amounts)*cellWords)
	for town, sent := range amounts {
		picks[town], highest = uint16(sent*stride+int32(town)*cellWords), max(highest, sent)
	}
	t.highest = highest
	return highest < math.MaxInt8 && len(t.Records) <= math.MaxUint16
}

// Play has every entry meet the opponents from a lane on, and returns their records.
func (t *Table) Play(first int) (theirs [CellLanes]Record) {
	f, towns := t.field, len(t.field.Weights)
	size := int(t.highest+1) * towns * cellWords
	t.cells = slices.Grow(t.cells[:0], size)[:size]
	var total uint64
	for town, weight := range f.Weights {
		f.tabulate(t.cells[town*cellWords:], towns*cellWords, f.Column(town)[first/8:], weight)
		total += weight
	}
	picks := t.picks
	var sums [2][cellWords]struct{ even, odd uint64 } // of the counts' lanes, in 16 bits each
	for records := range slices.Chunk(t.Records, math.MaxUint8) {
		var counts [2][cellWords]uint64
		f.lookUp(records, picks, towns, t.cells, total, &counts)
		picks = picks[len(records)*towns:]
		for word := range cellWords {
			const even = 0x00ff00ff00ff00ff
			sums[0][word].even += counts[0][word] & even
			sums[0][word].odd += counts[0][word] >> 8 & even
			sums[1][word].even += counts[1][word] & even
			sums[1][word].odd += counts[1][word] >> 8 & even
		}
	}
	for lane := 0; lane < CellLanes; lane += 2 {
		beaten, beating, bit := sums[0][lane/8], sums[1][lane/8], lane%8*8
		theirs[lane] = Record{Wins: uint32(uint16(beating.even >> bit)), Losses: uint32(uint16(beaten.even >> bit))}
		theirs[lane+1] = Record{Wins: uint32(uint16(beating.odd >> bit)), Losses: uint32(uint16(beaten.odd >> bit))}
	}
	return theirs
}
