// Package budget says how long each piece of work may take by default. Raising
// a budget buys a better answer for a longer wait.
//
// A budget is in nanoseconds of one core, by the costs that a game states in
// its Info. The clock never comes into it, so a default is the same on every
// machine, and a game that is slower than it says takes longer.
package budget

const (
	millisecond = 1e6
	second      = 1e9
)

// Count returns how many pieces of work of some cost a budget buys, within bounds.
func Count(budget, cost float64, least, most int) int {
	return int(max(float64(least), min(budget/cost, float64(most))))
}

// Playing matches in bulk. Seeded scores and tournaments depend on these, and must be
// the same in every release. Job and Stretch only set the order in which totals are added.
const (
	// Job is the least work that is worth handing to a goroutine.
	Job = 0.1 * millisecond
	// PipelinedJob is the same for a game that is played elsewhere, which waits once per job.
	PipelinedJob = 3 * millisecond
	// Stretch is the most work between two looks at the context.
	Stretch = 100 * millisecond
	// Samples is for the matches that stand in for one entry's exact odds.
	Samples = 1 * second
	// Standings is for the expected scores of a field in which entries are to be placed.
	Standings = 6 * second
	// PlayedStandings is for played round robins, where those would take longer.
	PlayedStandings = 1.5 * second
	// LongestStandings is for one round robin. Past it, only some of the field plays.
	LongestStandings = 30 * second
	// Checking is for the entries on which a game file's program is tested. That test times the matches.
	Checking = 10 * second
	// Replays is for the replays that give a tournament's odds.
	Replays = 5 * second
)

// A run of evolve. With the defaults it all comes to under ten seconds.
const (
	// Breeding is for all the generations.
	Breeding = 4 * second
	// Ladder is for the small coevolution that makes the yardstick.
	Ladder = 30 * millisecond
	// Measuring is for one generation's matches against the yardstick.
	Measuring = 2 * millisecond
	// Crosstable is for each chart of entries against each other. Past
	// LargestCrosstable for one match per pair, it shows fewer entries.
	Crosstable        = 50 * millisecond
	LargestCrosstable = 200 * millisecond

	// FullFinal is the breeding that earns a final all of the budgets below. Less earns its share.
	FullFinal = 1 * second
	// Sweeping is for racing every genome, in a game that lists them.
	Sweeping = 2.5 * second
	// Screening is for racing the population and the champions.
	Screening = 200 * millisecond
	// Rescreening is for racing a few entries: the polished ones, or those that the run started from.
	Rescreening = 70 * millisecond
	// Polishing is for climbing from the leaders.
	Polishing = 1 * second
	// Judging is for the scores that are reported.
	Judging = 2 * second
	// UsualFinalists is how long a user will wait for the usual ten to be judged
	// against a slow field, and FewFinalists for three to choose between.
	UsualFinalists = 4 * second
	FewFinalists   = 12 * second
)

// Searches that keep to a requirement, or to what a rule script allows.
const (
	// FindingLegal is for drawing entries until some are legal.
	FindingLegal = 3 * second
	// FindingOne is for sifting every candidate, when none that is allowed has been found.
	FindingOne = 5 * second
	// Counting is for sifting the candidates only to learn whether the genomes are few.
	Counting = 2 * second
)

// Best replies.
const (
	// QuickReply is the least for a rough reply.
	QuickReply = 100 * millisecond
	// QuickListing is how long trying every genome may take before a rough reply is found first, in case of a stop.
	QuickListing = 2 * second
	// LongListing is the same for an evolved reply.
	LongListing = 20 * second
	// Listing is for sifting and scoring every genome, which proves a reply. Past it, a search takes its place.
	Listing = 60 * second
	// Challenge is for each of the independent searches and climbs that try to beat an evolved reply.
	Challenge = 1.5 * second
	// RecheckReplies is for scoring the leaders again by a game's slow method.
	RecheckReplies = 8 * second
	// AfterStop is for each piece of work that a result still needs after a stop.
	AfterStop = 400 * millisecond
)

// Analyses of a field.
const (
	// ExactPayoffs is for the odds of every pair. Past it they are sampled, for SampledPayoffs.
	ExactPayoffs   = 60 * second
	SampledPayoffs = 3 * second
)

// Forecasts.
const (
	// Tinkering is for the modelled people who try to improve their entries.
	Tinkering = 4 * second
	// Contests is for the simulated contests that choose entries, and again for those that give their outlook.
	Contests = 1.5 * second
	// Gambles is for the replies to small draws of the field, which join the candidates.
	Gambles = 1 * second
)

// Equilibria. With the defaults, solving takes up to a few minutes.
const (
	// OracleRound is for one search for replies to the mix, and Oracle for all of them.
	OracleRound = 400 * millisecond
	Oracle      = 24 * second
	// Census takes the place of Oracle where every genome can be tried, which ends in a proof.
	Census = 300 * second
	// LargeMix is for fictitious play or regret matching.
	LargeMix = 80 * second
	// ClosingSearch is for each of the searches that measure the finished mix.
	ClosingSearch = 4 * OracleRound
	// RecheckMix is for scoring its strongest replies again by a game's slow method.
	RecheckMix = 40 * second
	// BuiltInPlayer is the most that one of a game's own players may add to its meetings with the mix.
	BuiltInPlayer = 60 * second
)
