package sunburn

// An alias table turns one draw into one of n outcomes with a single look-up:
// Walker's method, built as in Vose, "A linear algorithm for generating random
// numbers with a given distribution" (1991). The draw picks a column and a
// height in it. A column's low 24 bits are the height below which it stands for
// itself, and its top byte is the outcome that has the rest.
const (
	heightBits = 24
	fullHeight = 1 << heightBits
	maxColumns = 127 // so that all of their height fits an int32
)

// aim returns a column out of n in the top byte, and a height below it.
func aim(draw, n uint32) uint32 { return draw >> (32 - heightBits) * n }

// strike returns the outcome of an aim, given the column that it chose.
func strike(aimed, column uint32) int {
	if aimed%fullHeight < column%fullHeight {
		column = aimed
	}
	return int(column >> heightBits)
}

// fillAlias writes the table for the given chances.
// An outcome with no chance at all is never drawn.
func fillAlias(table []uint32, chances []float64) {
	n := len(chances)
	// Rounding the running sum makes the heights add up to exactly n columns.
	var heights [maxColumns]int32
	var short, tall [maxColumns]uint8
	shorts, talls := 0, 0
	sum, placed := 0.0, int64(0)
	for i, chance := range chances {
		sum += chance
		upTo := int64(float64(sum*float64(n*fullHeight)) + 0.5)
		heights[i], placed = int32(upTo-placed), upTo
		short[shorts], tall[talls] = uint8(i), uint8(i)
		if heights[i] < fullHeight {
			shorts++
		} else {
			talls++
		}
	}
	for shorts > 0 && talls > 0 {
		shorts--
		filled, giver := short[shorts], tall[talls-1]
		table[filled] = uint32(giver)<<heightBits | uint32(heights[filled])
		if heights[giver] -= fullHeight - heights[filled]; heights[giver] < fullHeight {
			short[shorts] = giver
			shorts++
			talls--
		}
	}
	for _, i := range tall[:talls] {
		table[i] = uint32(i) << heightBits
	}
}
