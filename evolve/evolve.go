// Package evolve breeds strong entries for any [games.Breeder].
//
// [Run] evolves a population against itself, a field or both, and reports the
// best distinct entries, scored again on fresh matches. Given a folder, it also
// keeps a checkpoint, tables, charts and a report there, and [Resume] carries
// the run on. One seed gives one result, whatever the number of workers and
// wherever the run was interrupted.
package evolve

import (
	"context"
	"time"

	"github.com/contender/contender/evolve/outlook"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/parallel"
)

// Options describe a run. The zero value coevolves in memory with default settings.
type Options[E any] struct {
	Settings
	// Field holds opponents, and FieldLabel says in a few words what they are.
	Field      []E
	FieldLabel string
	// Contest, if not nil, makes Field a model of a contest to come, as package forecast
	// gives it. The best entries are then those most likely to come first or close.
	Contest *outlook.Contest
	// Start holds entries for the first population. The rest of it is random.
	Start []E
	// Folder, if not empty, is where the run is kept. If it holds another
	// run, or a file that this one would replace, the error matches fs.ErrExist.
	Folder string
	// Inputs and Command are noted in the folder: the files that the run was made
	// from, and the words that repeat it once --generations is added.
	Inputs  []Input
	Command []string
	// Observe, if not nil, is shown each generation, fittest first. It may keep
	// the population, and ends breeding by returning false.
	Observe func(record Record, population []E) bool
	Control
}

// Complete returns the settings that [Run] would use, or why it would refuse them.
// It does not coevolve the field that [Settings.Require] may need, and so takes there to be none.
func (o Options[E]) Complete(game games.Breeder[E]) (settings Settings, err error) {
	defer parallel.Recover(&err)
	r, err := newRun(context.Background(), games.CapabilitiesOf(game), o)
	if err != nil {
		return Settings{}, err
	}
	return r.Settings, nil
}

// Control holds what may differ between two sittings of a run without changing its result.
type Control struct {
	// Workers is how many goroutines play matches; 0 means one per core.
	Workers int
	// Time, if positive, ends the run within about two seconds of this long. The result
	// is then that of a run of fewer generations, unless the final is [Result.Hurried].
	// If not even the first is scored, the error matches context.DeadlineExceeded.
	Time time.Duration
	// Progress, if not nil, is told the share done, from 0 to 1, by one goroutine at a time.
	Progress func(share float64)
}

// A Result is what a run found.
type Result[E any] struct {
	// Settings are those in force, with no default left to fill.
	Settings Settings
	// Score says what fitness counts, such as "wins per match".
	Score string
	// Best holds distinct ideas, best first.
	Best []Finalist[E]
	// Hurried reports that [Control.Time] ran out during the final, so Best holds
	// only the entry that led then. [Resume] redoes the final.
	Hurried bool
	// Opponents are those that Best was scored against: the field if entries met
	// one, and otherwise a sample of past champions and the last population.
	Opponents []E
	// FieldLabel is the one that the run began with.
	FieldLabel string
	// Contest is the one that the run began with, if any. Outlook is then that of
	// Best, unless the run was stopped before it could be worked out.
	Contest *outlook.Contest
	Outlook *outlook.Summary
	// History has a record for each generation, from 0, and Champions its fittest entry.
	History   []Record
	Champions []E
	// Matches counts all that the run played: those of History, and those that only
	// measured progress, chose and scored Best, or filled the charts. Exact odds, a
	// [games.Improver]'s work, a schedule's group bouts and simulated contests are left out.
	Matches int64
	// Traits names the columns of each record's TraitMeans and TraitDeviations.
	Traits []games.Trait
	// Population is the last generation, fittest first. Under MapElites it is the best entry of each cell.
	Population []E
	// Warnings say if the charts in the folder cannot show some text rightly.
	Warnings []string
}

// A Finalist is one of a run's best entries.
type Finalist[E any] struct {
	Entry E `json:"entry"`
	// Fitness is its mean score per match against the result's opponents. Under a
	// Schedule it is its mean score in their tournament, divided by the duels that
	// it fought, or in a league its rating.
	Fitness float64 `json:"fitness"`
	// Method says what kind of number Fitness is, such as "exact" or "sampled".
	// Margin is half the width of a sampled fitness's 95% interval.
	Method string  `json:"method"`
	Margin float64 `json:"margin"`
}

// Run evolves entries for a game.
//
// If ctx ends first, Run saves the last whole generation and returns ctx's cause.
// Provided there was such a generation it also returns a result, whose Best has
// not been scored again.
func Run[E any](ctx context.Context, game games.Breeder[E], opts Options[E]) (result *Result[E], err error) {
	defer parallel.Recover(&err)
	r, err := newRun(ctx, games.CapabilitiesOf(game), opts)
	if err == nil && opts.needsRivals() {
		r, err = r.againstRivals(ctx, &opts)
	}
	if err != nil {
		return nil, err
	}
	if opts.Folder == "" {
		return r.finish(ctx)
	}
	folder, err := r.createFolder(opts)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	return r.finishIn(ctx, folder)
}
