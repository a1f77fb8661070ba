package coach

import (
	"strconv"
	"strings"
	"sync"

	"github.com/contender/contender/games"
)

// A variant is rules, and what a team's skills add up to under them.
type variant struct {
	Rules
	total int
}

var (
	standardVariant = variant{Rules{1, 11, 3}, 90}
	// variants are at the edges of what is allowed.
	variants = []variant{{Rules{0, 6, 1}, 45}, {Rules{0, 30, 9}, 220}, {Rules{1, 3, 2}, 32}, {Rules{4, 4, 30}, 60}}

	standardFast  = newFastCoach(&standardVariant.Rules, homeMenu, awayMenu)
	standardExact = &exactCoach{rules: &standardVariant.Rules}
	standard      = sync.OnceValue(func() Sources { return SourcesFor(standardVariant.Rules, standardVariant.total) })
)

// A Source draws teams of one kind.
type Source struct {
	Name string
	Draw func(rng *games.Rand) Team
}

// Sources are the kinds of team that a coach meets.
type Sources struct{ Uniform, FirstPopulation, Evolved Source }

func (s Sources) all() []Source { return []Source{s.Uniform, s.FirstPopulation, s.Evolved} }

// SourcesFor is set by sources_test.go, which can import the game that imports this package.
var SourcesFor func(rules Rules, total int) Sources

// ParseTeam reads 15 skills, strongest first.
func ParseTeam(skills string) (t Team) {
	for i, word := range strings.Fields(strings.ReplaceAll(skills, ",", " ")) {
		skill, _ := strconv.Atoi(word)
		t[i] = uint8(skill)
	}
	return t
}

func newSolver(rules *Rules, home, away Team) *solver {
	s := new(solver)
	s.start(rules, home, away)
	return s
}
