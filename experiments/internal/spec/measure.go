package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contender/contender/internal/formula"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// A Measure is a [[measure]]: one number to take from each run.
type Measure struct {
	Table                   tomlfile.Table
	Name, Kind, Unit, about string
	Formula                 string

	Subject, Entry, Against string
	Figure                  string
	Generation              int // of the ancestors
	Repeats, Sample, Group  int
	Track                   bool
}

// The kinds of measure.
const (
	KindFormula   = "formula"   // arithmetic on earlier measures
	KindMean      = "mean"      // the population's mean of a formula on each entry's traits
	KindDeviation = "deviation" // its standard deviation
	KindMatches   = "matches"   // how one side does in matches against another
	KindBouts     = "bouts"     // how it does in group bouts among them
	KindReply     = "reply"     // the edge of the best reply found to a side
	KindSetbacks  = "setbacks"  // how often an earlier champion beats a later one
	KindCircles   = "circles"   // how often three champions beat each other in a circle
)

// The sides that a measure can name, besides the file's fields.
const (
	SideChampion   = "champion"
	SideChampions  = "champions"
	SidePopulation = "population"
	SideAncestors  = "ancestors"
)

var Sides = []string{SideChampion, SideChampions, SidePopulation, SideAncestors}

const largestGroup = 10

// A measureKind says which keys one kind of measure takes, besides name, kind, unit and about.
type measureKind struct {
	kind         string
	needs, takes []string
	figures      []string // the default first
}

var matchKeys = []string{"subject", "entry", "figure", "generation", "repeats", "sample", "track"}

var measureKinds = []measureKind{
	{kind: KindFormula, needs: []string{"formula"}},
	{kind: KindMean, needs: []string{"formula"}},
	{kind: KindDeviation, needs: []string{"formula"}},
	{KindMatches, []string{"against"}, matchKeys, []string{"score", "edge", "wins", "ties", "losses", "points"}},
	{KindBouts, []string{"against"}, append([]string{"group"}, matchKeys...), []string{"survival", "kills"}},
	{kind: KindReply, needs: []string{"against"}, takes: []string{"generation", "sample"}},
	{kind: KindSetbacks, takes: []string{"repeats", "sample"}},
	{kind: KindCircles, takes: []string{"repeats", "sample"}},
}

func (m *Measure) keys() []key {
	var kinds []string
	for _, k := range measureKinds {
		kinds = append(kinds, k.kind)
	}
	return []key{
		{"name", words(&m.Name)},
		{"kind", oneOf(&m.Kind, kinds...)},
		{"unit", prose(&m.Unit)},
		{"about", prose(&m.about)},
		{"formula", prose(&m.Formula)},
		{"subject", words(&m.Subject)},
		{"entry", words(&m.Entry)},
		{"against", words(&m.Against)},
		{"figure", words(&m.Figure)},
		{"generation", whole(&m.Generation, 0, limit.Generations)},
		{"repeats", whole(&m.Repeats, 1, limit.Repeats)},
		{"sample", whole(&m.Sample, 1, limit.HeadToHead)},
		{"group", whole(&m.Group, 2, largestGroup)},
		{"track", yesNo(&m.Track)},
	}
}

func parseMeasure(table tomlfile.Table) (*Measure, error) {
	m := &Measure{Table: table, Kind: KindFormula, Subject: SideChampion, Sample: 50, Group: 6}
	if err := fill(table.Pairs, m.keys()); err != nil {
		return nil, err
	}
	k := measureKinds[slices.IndexFunc(measureKinds, func(k measureKind) bool { return k.kind == m.Kind })]
	allowed := slices.Concat([]string{"name", "kind", "unit", "about"}, k.needs, k.takes)
	for _, pair := range table.Pairs {
		if !slices.Contains(allowed, pair.Key) {
			return nil, At(m.Table, pair.Key, fmt.Errorf("a measure of kind %s takes no %s, only %s", text.Quote(m.Kind), pair.Key, strings.Join(allowed, ", ")))
		}
	}
	if err := cmp.Or(require(table, "name"), require(table, k.needs...)); err != nil {
		return nil, err
	}
	if len(k.figures) > 0 && !m.Sets("figure") {
		m.Figure = k.figures[0]
	}
	switch {
	case !formula.IsName(m.Name):
		return nil, At(m.Table, "name", fmt.Errorf("the name %s must be of letters, digits and _, so that formulas can use it", text.Quote(m.Name)))
	case m.Sets("figure") && !slices.Contains(k.figures, m.Figure):
		return nil, At(m.Table, "figure", text.Unknown("figure", m.Figure, k.figures))
	case m.Sets("entry") && m.Sets("subject"):
		return nil, At(m.Table, "entry", errors.New("give subject or entry, not both"))
	case m.Sets("generation") && !m.NeedsAncestors():
		return nil, At(m.Table, "generation", errors.New(`generation picks the ancestors, so against or subject must be "ancestors"`))
	case m.Track && m.NeedsAncestors() && m.Generation > 0:
		return nil, At(m.Table, "track", errors.New("only the ancestors of generation 0 are there all through a run, so this cannot be tracked"))
	}
	return m, nil
}

// Sets reports whether the file gives the measure this key.
func (m *Measure) Sets(name string) bool { return lineOf(m.Table.Pairs, name, 0) > 0 }

func (m *Measure) NeedsAncestors() bool {
	return m.Against == SideAncestors || m.Subject == SideAncestors
}

// NeedsChampions reports whether the measure must know each generation's fittest entry.
func (m *Measure) NeedsChampions() bool {
	switch m.Kind {
	case KindSetbacks, KindCircles:
		return true
	case KindMatches, KindBouts:
		if !m.Sets("entry") && (m.Subject == SideChampion || m.Subject == SideChampions) {
			return true
		}
	}
	return m.Against == SideChampion || m.Against == SideChampions
}

// GoesByRanking reports whether the measure must know what counts as doing well in the game.
func (m *Measure) GoesByRanking() bool {
	return m.Kind == KindReply || m.Kind == KindSetbacks || m.Kind == KindCircles
}

// Describe says what the measure is, in the file's words or else in ours.
// OwnPoints says that it goes by a side's own points, in a game that is not zero-sum.
func (m *Measure) Describe(ownPoints bool) string {
	beats := "beats"
	if ownPoints {
		beats = "outscores"
	}
	if m.about != "" {
		return m.about
	}
	against := m.Against
	if against == SideAncestors {
		against = fmt.Sprintf("the population of generation %d", m.Generation)
	}
	switch m.Kind {
	case KindFormula:
		return m.Formula
	case KindMean, KindDeviation:
		return "the population's " + m.Kind + " of " + m.Formula
	case KindReply:
		if ownPoints {
			return "how many more points per match the best reply found to " + against + " scores than that side does against itself: a lower bound"
		}
		return "the edge of the best reply found to " + against + ": a lower bound"
	case KindSetbacks:
		return "the share of pairs of champions in which the earlier " + beats + " the later"
	case KindCircles:
		return "the share of threes of champions in which each " + beats + " the next, in a circle"
	}
	return fmt.Sprintf("%s of %s in sampled %s against %s", m.Figure, cmp.Or(m.Entry, m.Subject), m.Kind, against)
}
