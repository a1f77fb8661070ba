package evolve

import (
	"cmp"

	"github.com/contender/contender/evolve/internal/ga"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/tournament"
)

// Opponents says whom an entry plays to earn its fitness.
type Opponents string

// The choices of opponents. Under Both, each half counts equally.
const (
	Population Opponents = "population" // and the archive: coevolution
	Field      Opponents = "field"
	Both       Opponents = "both"
)

// Parents says how the parents of a child are chosen.
type Parents string

// The ways to choose a parent.
const (
	// Tournament takes the best of [Settings.Selection] entries, drawn at random.
	Tournament Parents = "tournament"
	// Rank gives the best of n entries n chances, the next n-1, and the worst one.
	Rank Parents = "rank"
	// Roulette gives chances in proportion to fitness above the worst entry's, plus
	// 1/n of the best's lead over that.
	Roulette Parents = "roulette"
)

// Settings decide a run's result, together with its game and its inputs.
//
// A zero or nil field takes a default, sized from the game's stated costs and
// the size of the field. Where 0 is a choice of its own the field is a pointer:
// Archive: new(0) turns the archive off.
type Settings struct {
	Seed  games.Seed `json:"seed"`
	Model Model      `json:"model"`
	// Population counts the entries of all islands together.
	Population int `json:"population"`
	// Generations is how many are bred after the first population, generation 0.
	// No generation depends on how many follow it.
	Generations int `json:"generations"`

	// Islands breed apart. Every MigrateEvery generations, each swaps Migrants
	// entries with the next.
	Islands      int  `json:"islands"`
	MigrateEvery int  `json:"migrate_every"`
	Migrants     *int `json:"migrants"`

	// Parents is Tournament if it is empty. Selection is then how many entries,
	// drawn at random, compete to be each parent.
	Parents   Parents `json:"parents,omitempty"`
	Selection int     `json:"selection"`
	// Elite is how many of an island's best entries live on unchanged.
	Elite *int `json:"elite"`
	// CrossoverRate is the chance that two parents are crossed, and MutationRate
	// that a child is then mutated. Both default to 1 under Gladiatorial.
	CrossoverRate *float64 `json:"crossover_rate"`
	MutationRate  *float64 `json:"mutation_rate"`
	// Crossover and Mutation name operators that a [games.OperatorSet] offers in place
	// of its Cross and Mutate.
	Crossover string `json:"crossover,omitempty"`
	Mutation  string `json:"mutation,omitempty"`
	// Events is how many mating events make a Gladiatorial generation, over all
	// islands. The default is half the population.
	Events int `json:"events,omitempty"`
	// Cooling is the share of its temperature that Annealing keeps from one generation
	// to the next. Generation 0's is a quarter of the standard deviation of its fitness.
	Cooling *float64 `json:"cooling,omitempty"`
	// Map names the two traits of a [games.Profiler] whose cells MapElites fills,
	// as in "shields,missiles". The default is the game's [games.Trait.Mapped] pair.
	Map string `json:"map,omitempty"`

	// Opponents defaults to Field if there is one, and otherwise to Population.
	Opponents Opponents `json:"opponents"`
	// Sample is the most opponents that an entry meets from the population, and
	// the most from the field. If there are more, each generation draws its own.
	Sample int `json:"sample"`
	// Archive is how many past champions, spread evenly over the run so far, join
	// the population as opponents.
	Archive *int `json:"archive"`
	// Repeats is how many matches an entry plays against each opponent.
	Repeats int `json:"repeats"`
	// Exact takes fitness from a [games.Expecter]'s odds instead of from matches.
	Exact bool `json:"exact,omitempty"`
	// Schedule, unless it is empty or "round-robin", makes fitness the score in a
	// tournament of that format: "basic", "complete" or "league". Scoring is
	// "standard" or "aggressive".
	Schedule tournament.Schedule `json:"schedule,omitempty"`
	Scoring  tournament.Scoring  `json:"scoring,omitempty"`

	// Immigrants is the share of children that are random entries instead.
	Immigrants *float64 `json:"immigrants"`
	// LocalSearch is the share of children that climb towards a local optimum
	// before they are scored. It needs a [games.Neighbourer].
	LocalSearch *float64 `json:"local_search"`
	// Niching keeps one idea from filling an island. It needs a [games.Measurer].
	Niching *bool `json:"niching"`
	// Restart is how many generations an island's best entry may stand before the
	// island starts afresh. The best entry of all is kept. 0 means never.
	Restart *int `json:"restart"`

	// Yardstick is how many fixed opponents measure progress. They never affect
	// selection, and are the same for every seed.
	Yardstick *int `json:"yardstick"`
	// Finalists is the most entries to report in [Result.Best].
	Finalists *int `json:"finalists"`
	// Polish lets the final search on from the population's best. Under
	// Generational it defaults to true, unless LocalSearch was set to 0.
	Polish *bool `json:"polish"`
	// Unranked skips the tournament that a Gladiatorial run plays only for its
	// history. Best, Mean and Spread are then 0, and a generation's champion is
	// the winner of its last fight.
	Unranked bool `json:"unranked,omitempty"`

	// Require, if not empty, limits the entries that are bred and reported to those
	// for which it is true. It is a formula over the traits of a [games.Profiler],
	// such as "town_10 == 0 and town_9 >= 30". A start entry that does not meet it
	// is changed until it does.
	//
	// Opponents are not limited. So unless there is a field or Opponents is set, a
	// coevolution without the requirement comes first, and its entries are the field.
	Require string `json:"require,omitempty"`
}

// coevolves reports whether entries meet each other.
func (s *Settings) coevolves() bool { return s.Opponents != Field }

// meetsField reports whether entries meet the field.
func (s *Settings) meetsField() bool { return s.Opponents != Population }

// scheduled reports whether fitness comes from a tournament format other than a round robin.
func (s *Settings) scheduled() bool { return s.Schedule != "" }

func (s *Settings) league() bool { return s.Schedule == tournament.League }

func (s *Settings) byTournament() bool { return s.Parents == "" || s.Parents == Tournament }

// islandSize returns the entries on island i. No island is smaller than the one
// before it, which migration relies on.
func (s *Settings) islandSize(i int) int { return portion(s.Population, s.Islands, i) }

// islandParams returns how island i breeds.
func (s *Settings) islandParams(i int) ga.Params {
	return ga.Params{
		Size: s.islandSize(i), Elite: *s.Elite, Restart: *s.Restart, Events: portion(s.Events, s.Islands, i),
		CrossoverRate: *s.CrossoverRate, MutationRate: *s.MutationRate, Immigrants: *s.Immigrants, Niching: *s.Niching,
		Cooling: *cmp.Or(s.Cooling, new(0.0)),
	}
}

// portion returns part i of total things dealt into nearly equal parts, the larger last.
func portion(total, parts, i int) int { return (total + i) / parts }
