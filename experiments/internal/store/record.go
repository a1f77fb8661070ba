package store

import (
	"math"
	"strconv"

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/stats"
)

// A Record is all that is kept of one finished run.
type Record struct {
	Champion  string          `json:"champion,omitempty"`
	Series    []Series        `json:"series"`
	Champions *ChampionMatrix `json:"champions,omitempty"`
	Sections  []games.Section `json:"sections,omitempty"`
}

// A Series holds a column's value at each mark if it is tracked, and otherwise only at the last.
type Series struct {
	Name   string   `json:"name"`
	Values []Number `json:"values"`
}

// Arrange returns the values of each column. Matching them by name lets a later
// release, with other columns, read this one's records.
func (r *Record) Arrange(columns []spec.Column) [][]Number {
	byName := make(map[string][]Number, len(r.Series))
	for _, s := range r.Series {
		byName[s.Name] = s.Values
	}
	arranged := make([][]Number, len(columns))
	for i, c := range columns {
		arranged[i] = byName[c.Name]
	}
	return arranged
}

// ValueAt returns a series' value at a place, or NaN if it has none there.
func ValueAt(values []Number, i int) float64 {
	if i < 0 || i >= len(values) {
		return math.NaN()
	}
	return float64(values[i])
}

// A Number is a rounded value, or NaN for a missing one, which JSON spells null.
type Number float64

func NewNumber(x float64) Number {
	if !(math.Abs(x) <= stats.Largest) {
		return Number(math.NaN())
	}
	return Number(stats.Round(x))
}

// String spells the number for a CSV file, in which a missing one is an empty cell.
func (n Number) String() string {
	switch size := math.Abs(float64(n)); {
	case math.IsNaN(size):
		return ""
	case size != 0 && size < 1e-6 || size >= 1e21:
		return strconv.FormatFloat(float64(n), 'g', -1, 64)
	}
	return strconv.FormatFloat(float64(n), 'f', -1, 64)
}

func (n Number) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(n)) {
		return []byte("null"), nil
	}
	return []byte(n.String()), nil
}

func (n *Number) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		*n = Number(math.NaN())
		return nil
	}
	x, err := strconv.ParseFloat(string(data), 64)
	*n = Number(x)
	return err
}

// A ChampionMatrix holds the meetings among a run's champions.
type ChampionMatrix struct {
	Generations []int `json:"generations"`
	// Edges[i][j] is the edge per match of champion i over champion j or, with OwnPoints, its points.
	Edges     [][]Number `json:"edges"`
	OwnPoints bool       `json:"own_points,omitempty"`
}
