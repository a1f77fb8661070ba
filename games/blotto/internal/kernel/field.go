// Package kernel compares one Blotto entry with many opponents at once. It
// works on vectors: slices of words, each packed with lanes, a lane for each opponent.
package kernel

// A Field holds opponents as a vector for each town, called its column.
//
// A lane holds a code, which stands for an amount and keeps its order among the
// opponents' amounts. Lanes past the last opponent hold 0, which is below every
// code, so any entry beats that padding.
type Field struct {
	Layout
	Opponents int
	Columns   []uint64
	Length    int      // of a column, in words
	Stride    int      // from one column to the next, in words
	Weights   []uint64 // the towns' values, splatted
}

// NewField returns a field whose lanes are all 0.
func NewField(weights []int64, highestCode int64, opponents int) Field {
	f := Field{Layout: LayoutFor(weights, highestCode), Opponents: opponents, Weights: make([]uint64, len(weights))}
	for town, weight := range weights {
		f.Weights[town] = f.Splat(weight)
	}
	f.Length = f.Words(opponents)
	// An odd number of blocks keeps the columns from crowding one set of the cache.
	f.Stride = f.Length | BlockWords
	f.Columns = make([]uint64, f.Stride*len(weights))
	return f
}

// Column returns a town's vector.
func (f *Field) Column(town int) []uint64 { return f.Columns[town*f.Stride:][:f.Length] }

// MarginsOf returns the margin over every lane of the entry with these codes, splatted.
func (f *Field) MarginsOf(codes []uint64) []uint64 {
	margins := make([]uint64, f.Length)
	for at := 0; at < f.Length; at += StretchWords {
		f.Margins(Stretch(margins, at), f.Columns[at:], f.Stride, codes, f.Weights)
	}
	return margins
}

// Stretch returns the stretch of a vector that starts at a word.
func Stretch(vector []uint64, at int) []uint64 { return vector[at:min(at+StretchWords, len(vector))] }
