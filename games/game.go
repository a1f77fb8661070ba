// Package games is the contract between a game and the rest of contender.
//
// A [Game] parses, formats and plays entries, which is enough for tournaments.
// A [Breeder] also makes, mutates and crosses them, which is enough for
// evolution, best replies and equilibria. A [Kind] gives either a name and rule
// parameters, for command lines and experiment files.
//
// Everything else is a capability: an optional interface, which
// [CapabilitiesOf] looks up. The built-in games use no others.
//
//   - Facts about the game: [Describer], [CostModeller].
//   - Playing: [Series], [LongSeries], [Batcher], [Pipeliner], [Expecter],
//     [GroupPlayer], [LivePlayer].
//   - Searching: [Neighbourer], [Improver], [Measurer], [OperatorSet],
//     [Screener], [Enumerator], [Sifter], [Prover], [Replier], [Mixer], [Coarsener],
//     [CrowdModeller], [Adapter].
//   - Explaining: [Profiler], [Normaliser], [Tracer], [PartScorer], [Adviser],
//     [Analyser], [RuleCharter].
//   - Reading entries: [PlayerNamer], [Resizer].
//   - Holding resources: [io.Closer].
//
// Entries are immutable: no method may change an entry that it is given. Every
// method may be called from many goroutines at once, and takes all of its luck
// from the [Seed] or [Rand] passed to it, so that one seed gives one result.
// A method that cannot go on calls [Fail].
package games

// A Game plays matches between entries of type E.
type Game[E any] interface {
	// Parse reads an entry, and says why if it is not a legal one.
	Parse(text string) (E, error)
	// Format writes an entry in canonical notation, on one line. Two entries
	// are the same entry if their notation is.
	Format(entry E) string
	// Play plays one match and returns it from a's side. Neither seat may have
	// an advantage.
	Play(a, b E, seed Seed) Outcome
}

// A Breeder is a game whose entries can evolve. Each method returns legal entries.
type Breeder[E any] interface {
	Game[E]
	// Random makes an entry for a first population.
	Random(rng *Rand) E
	// Mutate returns a slightly changed copy of an entry.
	Mutate(entry E, rng *Rand) E
	// Cross returns two children of two parents.
	Cross(a, b E, rng *Rand) (E, E)
}

// Info holds the facts about a game that its matches do not show. Every zero
// field has a usable meaning.
type Info struct {
	// Name labels results and run folders. The default is "game".
	Name string
	// Rules are the rules in force, as [DescribeRules] gives them.
	Rules RuleChoice
	// Notes are what a user should hear once about these rules, such as why they are slow to play.
	Notes []string
	// Ranking is what a tournament ranks by.
	Ranking Ranking
	// Points names the game's points, such as "goals". Leave it empty if
	// players do not think of the game as having any.
	Points string
	// ConstantSum promises that the two sides' points add up to the same total in
	// every match. A game ranked [ByPoints] can then be solved, as if by net points.
	ConstantSum bool
	// Repeats is the number of matches that two entrants play. The default is 1.
	Repeats int
	// Certain promises that Play ignores its seed.
	Certain bool
	// Columns is the count of numbers in an entry, if its notation is numbers
	// joined by commas. Entry files may then give each number a column.
	Columns int
	// Genomes names the entries that can be bred, listed and proved over, as
	// "fixed teams". It is for a [Screener], which says [AllEntries] under rules
	// that leave it nothing to refuse.
	Genomes string
	// OtherEntries names the legal entries that are not genomes, as "managers".
	OtherEntries string
	// Headings are the game's own words in the headers of entry files.
	Headings Headings
	// MatchCost is roughly how many nanoseconds a match takes by the fastest
	// path; the default is 1,000. It sizes default budgets and units of work.
	// It is stated, not timed, so that results do not depend on the machine.
	MatchCost float64
	// ExpectCost is the same for [Expecter.Expect]. The default is MatchCost.
	ExpectCost float64
	// BreedCost is the same for making one mutant or neighbour. State it if it is
	// over a few microseconds, as when many must be tried to find a legal one.
	BreedCost float64
}

// AllEntries is the [Info.Genomes] of a game in which every legal entry is a genome.
const AllEntries = "legal entries"

// Headings help to find a game's entries in a file. Each word is in lower case.
type Headings struct {
	// Entry holds words for a whole entry, such as "army".
	Entry []string
	// Column holds words for one of its numbers, such as "town" for the heading "Town 3".
	Column []string
	// LastPart holds words for a number that ends an entry and may have a column of its own, such as "range".
	LastPart []string
	// Entrant holds words for whoever sends an entry, such as "coach".
	Entrant []string
}

// A Describer is a game that states its [Info].
type Describer interface {
	Info() Info
}

// Describe returns a game's Info with the defaults filled in.
func Describe[E any](game Game[E]) Info { return CapabilitiesOf(game).Info }

func infoOf[E any](game Game[E]) Info {
	var info Info
	if describer, ok := game.(Describer); ok {
		info = describer.Info()
	}
	if info.Name == "" {
		info.Name = "game"
	}
	info.Repeats = max(info.Repeats, 1)
	if !(info.MatchCost > 0) {
		info.MatchCost = 1000
	}
	if !(info.ExpectCost > 0) {
		info.ExpectCost = info.MatchCost
	}
	return info
}
