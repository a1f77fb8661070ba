package cli

import (
	"math"
	"time"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/evolve/reply"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/text"
)

func (a *app) counterCommand() *cobra.Command {
	var fields []string
	var requirement string
	command := &cobra.Command{
		Use:   "counter GAME --field FILE",
		Short: "Find the best reply to a field, proved where that can be done",
		Long: `Find the entry that scores most against a field. The result says whether that is
proved, and among which entries, or only the best found. Stopped by --time or
Ctrl-C, the search gives its best so far.

A field that has seen last year's results will not repeat them: for that, see
evolve --forecast.`,
		Args: arguments("GAME"),
	}
	a.addRemark(command, func(s sample) bool { return s.proves }, "In %s the search can cover every entry that it could breed, and then the reply is proved the best of those.")
	a.addSearchRemark(command)
	a.addExamples(command,
		example{breeds, "counter {game} --field last-year.csv"},
		example{breeds, "counter {game} --field entries.txt --time 10s"},
	)
	a.addFieldFlag(command, &fields)
	addRequireFlag(command, &requirement)
	a.loader.AddInputFlags(command)
	a.addRepeatsFlag(command)
	a.addTimeFlag(command)
	return a.forGame(command, func(g Game, _ []string) error {
		if len(fields) == 0 {
			return console.Misusef("missing --field FILE, the opponents to reply to")
		}
		return g.counter(a, fields, requirement)
	})
}

type counterResult struct {
	Game     string           `json:"game"`
	Rules    games.RuleChoice `json:"rules"`
	Seed     games.Seed       `json:"seed"`
	Require  string           `json:"require,omitempty"`
	Field    int              `json:"field"`
	Rejected []load.Rejection `json:"rejected"`
	record
	// Proved and Bound are about all legal entries, and Proof about those that it covers.
	Proved    bool        `json:"proved"`
	Bound     *float64    `json:"bound,omitempty"`
	Proof     *replyProof `json:"proof,omitempty"`
	Stopped   bool        `json:"stopped"`
	Rechecked []record    `json:"rechecked,omitempty"`
}

type replyProof struct {
	proofScope
	Bound   float64 `json:"bound"`
	Reached bool    `json:"reached"`
}

func (g bound[E]) counter(a *app, fields []string, requirement string) error {
	game, files, err := load.Files(a.loader, g.kind, load.ToSearch, fields...)
	if err != nil {
		return err
	}
	field := load.Pool(files)
	ctx, cancel := a.timed(a.timeLimit)
	defer cancel()
	progress, finish := a.Progress("searching")
	best, err := reply.Best(ctx, game, field, reply.Options{Seed: a.seed(), Repeats: a.repeats, Workers: a.workers, Progress: progress, Require: requirement, Time: a.timeLimit})
	finish()
	if err != nil {
		return a.explainStop("", err)
	}
	info := game.Info
	result := counterResult{
		Game: info.Name, Rules: info.Rules, Seed: a.seed(), Require: requirement, Field: len(field), Rejected: load.Rejections(files...),
		record: newRecord(game, best.Record), Proved: best.Proved, Stopped: best.Stopped,
	}
	result.Likeness = likenesses(game, []E{best.Entry}, field, files)[0]
	if proof := best.Proof; proof != nil {
		result.Proof = &replyProof{newProofScope(game, false), tidy(proof.Bound), proof.Reached}
		result.Proof.Covers = proof.Covers
	}
	if !math.IsInf(best.Bound, 0) {
		result.Bound = new(tidy(best.Bound))
	}
	for _, r := range best.Rechecked {
		result.Rechecked = append(result.Rechecked, newRecord(game, r))
	}
	if a.JSON {
		return printJSON(a, result)
	}
	a.printCounter(result, info)
	a.offerListing(best.Listing)
	return nil
}

func (a *app) printCounter(result counterResult, info games.Info) {
	a.Heading(info, &result.Seed)
	a.Table(recordHeader, [][]string{result.cells()})
	a.Say("")
	a.Say("%s", result.legend(info))
	field := "the field's " + text.Count(result.Field, "entry", "entries")
	if result.Require != "" {
		field += " while meeting " + text.Quote(result.Require)
	}
	a.SayAll(result.Remarks(result.Entry))
	if result.Stopped {
		a.Say("The search was stopped before it had finished.")
	}
	switch proof := result.Proof; {
	case proof == nil:
		a.Say("Not proved: this is the best found against %s.", field)
	case !proof.Reached:
		a.Say("Not proved: this is the best found against %s.", field)
		a.Say("A bound holds%s: none scores over %s.", proof.limits(), text.Number(math.Ceil(tidy(100*proof.Bound))/100, 2))
	case proof.LeavesOut != "":
		a.Say("Proved%s: none of those scores more against %s.", proof.limits(), field)
	default:
		a.Say("Proved%s: no entry scores more against %s.", proof.limits(), field)
	}
	if result.Proof != nil {
		a.SayAll(result.Proof.caveat())
	}
	if len(result.Rechecked) > 0 {
		section := games.Section{Title: "The leading entries again: " + result.Rechecked[0].Method + ", and not proved best", Header: recordHeader}
		for _, r := range result.Rechecked {
			section.Rows = append(section.Rows, r.cells())
		}
		a.Sections([]games.Section{section})
	}
}

// offerListing says what time would buy a proof, unless that is more than anyone would wait.
func (a *app) offerListing(needed time.Duration) {
	if needed > 0 && needed < 24*time.Hour {
		a.Say("To prove the best reply by trying every entry, give --time %dm. That is a rough estimate for one core.", needed/time.Minute+1)
	}
}
