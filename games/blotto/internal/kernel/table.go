package kernel

import (
	"math"
	"slices"
)

const (
	// BlockLanes is the number of one-byte lanes in a block.
	BlockLanes = 8 * BlockWords
	// TableTowns is the most towns in a table, whose words must have 16-bit addresses.
	TableTowns = 32
)

// A Record counts one side's wins and losses.
type Record struct{ Wins, Losses uint32 }

// A Table plays many entries against a field of one-byte lanes, a block of
// opponents at a time. It first works out what every code takes from the block in
// every town. A match is then one addition for each town, and no comparison.
type Table struct {
	Records []Record // of the entries so far
	field   *Field
	picks   []uint16 // for each entry and town, the word at which its cell starts
	highest int32    // of the entries' amounts
	cells   []uint64 // a block for each code from 1, and within that for each town
}

// Reset removes the entries, and keeps the memory.
func (t *Table) Reset(f *Field) {
	*t = Table{Records: t.Records[:0], field: f, picks: t.picks[:0], cells: t.cells}
}

// Add adds an entry whose codes are one more than its amounts. If one
// is too high for a lane it returns false, and the table must be reset.
func (t *Table) Add(amounts []int32) bool {
	picks, highest := t.picks, t.highest
	for town, sent := range amounts {
		picks, highest = append(picks, uint16((int(sent)*len(amounts)+town)*BlockWords)), max(highest, sent)
	}
	t.picks, t.highest, t.Records = picks, highest, append(t.Records, Record{})
	return highest < math.MaxInt8
}

// Play has every entry meet the block that starts at a lane, and returns the opponents' records.
func (t *Table) Play(first int) (theirs [BlockLanes]Record) {
	f, towns := t.field, len(t.field.Weights)
	size := int(t.highest+1) * towns * BlockWords
	t.cells = slices.Grow(t.cells[:0], size)[:size]
	var total uint64
	for town, weight := range f.Weights {
		f.tabulate(t.cells[town*BlockWords:], towns*BlockWords, f.Column(town)[first/8:], weight)
		total += weight
	}
	picks := t.picks
	for records := range slices.Chunk(t.Records, math.MaxUint8) {
		var counts [2][BlockWords]uint64
		f.lookUp(records, picks, towns, t.cells, total, &counts)
		picks = picks[len(records)*towns:]
		for word := range BlockWords {
			beaten, beating := counts[0][word], counts[1][word]
			for i := range 8 {
				theirs[8*word+i].Wins += uint32(uint8(beating))
				theirs[8*word+i].Losses += uint32(uint8(beaten))
				beaten, beating = beaten>>8, beating>>8
			}
		}
	}
	return theirs
}
