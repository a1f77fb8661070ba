package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/cmd/cli/internal/flagvalue"
	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/games/tournament"
	"github.com/contender/contender/internal/analysis"
	"github.com/contender/contender/internal/analysis/report"
	"github.com/contender/contender/internal/heap"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/publish"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

type tournamentRequest struct {
	file, out string
	options   tournament.Options
	divisions []string
	tiebreaks []string
	anonymous anonymity
	match     matchFlag
	trace     bool
	seeded    bool     // the user gave --seed
	flags     []string // the flags that shape the result
}

func (a *app) tournamentCommand() *cobra.Command {
	var request tournamentRequest
	command := &cobra.Command{
		Use:   "tournament GAME FILE",
		Short: "Run a tournament among the entries of a file",
		Long: `Run a tournament and print its standings. FILE is CSV, TSV, text, Markdown,
JSON or xlsx, or - for standard input. The schedules are:

  round-robin  every pair meets; ranked as the game ranks
  basic        RoboWar's duels and groups of six
  complete     basic, then the Winners' Circle of the top six
  test         one entrant, the --subject, duels each other and is in every group
  team         teams of two, from a "team" column or else from consecutive rows
  league       seasons of random pairings, one on one and in melees; ranked by rating

The same file, flags and --seed give the same result. With them, --match
replays one meeting.`,
		Args: arguments("GAME", "FILE"),
	}
	a.addExamples(command,
		example{anyGame, "tournament {game} entries.xlsx --out results.html"},
		example{hasLuck, "tournament {game} entries.csv --odds"},
		example{hasGroups, "tournament {game} entries.csv --schedule complete --scoring aggressive"},
		example{anyGame, "tournament {game} entries.csv --schedule league --seasons 12"},
		example{anyGame, `tournament {game} entries.csv --seed 7 --match Ada "Le Guin"`},
	)
	addTournamentFlags(command, &request)
	a.addRepeatsFlag(command)
	command.Flags().Lookup("repeats").Usage = "matches per pair of entrants (default: the game's in a round robin, 40 in a league, else 10)"
	flagvalue.Group(command, "The format", "schedule scoring repeats tiebreak groups subject seasons divisions")
	flagvalue.Group(command, "Publishing", "out title hide-entries anonymous key")
	a.loader.AddInputFlags(command)
	a.forGame(command, func(g Game, args []string) error {
		request.file, request.seeded = args[0], a.chosenSeed != nil
		request.options.Seed, request.options.Repeats, request.options.Workers = a.seed(), a.repeats, a.workers
		for _, name := range request.divisions {
			request.options.Divisions = append(request.options.Divisions, tournament.Division(strings.TrimSpace(name)))
		}
		for _, name := range request.tiebreaks {
			request.options.Tiebreaks = append(request.options.Tiebreaks, tournament.Tiebreak(strings.Join(strings.Fields(name), "-")))
		}
		if err := request.check(); err != nil {
			return console.Misuse(err)
		}
		if err := cmp.Or(a.checkOut(request.out, request.file), request.anonymous.check(a, command, request.out, request.file)); err != nil {
			return err
		}
		if request.flags = resultFlags(command); request.options.HideEntries {
			a.loader.HideEntries()
		}
		// Nearly all that a tournament allocates lives until it is printed.
		if file, err := os.Stat(request.file); err == nil {
			const heapPerByte = 40 // for short entries without names, which take the most
			heap.Expect(heapPerByte * file.Size())
		}
		return g.tournament(a, request)
	})
	request.match.attach(a.takesPaths(command, 1))
	return command
}

func addTournamentFlags(command *cobra.Command, request *tournamentRequest) {
	flags, options := command.Flags(), &request.options
	addScheduleFlags(command, &options.Schedule, &options.Scoring,
		tournament.RoundRobin, tournament.Basic, tournament.Complete, tournament.Test, tournament.Team, tournament.League)
	flags.StringVar(&options.Subject, "subject", "", "the `NAME` of the entrant under test")
	flags.Var(flagvalue.Count(&options.Groups, 1, limit.Groups), "groups", "groups of six to draw per entrant (default 6)")
	flags.Var(flagvalue.Count(&options.Seasons, 1, limit.Seasons), "seasons", "seasons of a league (default 8)")
	flags.StringSliceVar(&request.divisions, "divisions", nil, "also run these divisions of a league, a `LIST` of haiku, sonnet and femto")
	flags.BoolVar(&options.Odds, "odds", false, "also give each entrant's expected score and chance of finishing first")
	flags.Var(flagvalue.Count(&options.Replays, 1, limit.Repeats), "replays", "tournaments to sample for those chances (default: 20 to 10000, by their cost)")
	flags.BoolVar(&request.trace, "trace", false, "with --match, tell every match step by step, not just the first three")
	flags.StringSliceVar(&request.tiebreaks, "tiebreak", nil, "part equal scores by each of a `LIST` in turn: head-to-head, points, net, wins")
	flags.BoolVar(&options.HideEntries, "hide-entries", false, "keep the entries out of the results")
	request.anonymous.addFlags(command)
	addPublishFlags(command, &request.out, &options.Title)
}

// check refuses flags that would be ignored.
func (r tournamentRequest) check() error {
	switch replaying := len(r.match.sides) > 0; {
	case r.trace && !replaying:
		return errors.New("--trace needs --match A B, the meeting to tell")
	case replaying && r.options.Odds:
		return errors.New("--odds does not apply to --match; the play command gives one pairing's odds")
	case replaying && r.out != "":
		return errors.New("--out does not apply to --match; redirect standard output instead")
	}
	return r.options.Check()
}

func (g bound[E]) tournament(a *app, request tournamentRequest) error {
	game, files, err := load.Files(a.loader, g.kind, load.ToPlay, request.file)
	if err != nil {
		return err
	}
	file, info := files[0], game.Info
	if request.anonymous.on {
		key, err := disguise(a, file, request.anonymous.key)
		if err != nil {
			return err
		}
		request.options.Subject = key.Code(request.options.Subject)
		for i, side := range request.match.sides {
			request.match.sides[i] = key.Code(side)
		}
	}
	if len(request.match.sides) > 0 {
		return replayMatch(a, game, file, request)
	}
	options, needs := request.options, publish.NeedsOf(request.out)
	options.HeadToHead, options.MostPairings, options.OmitBattles = needs.HeadToHead, needs.Pairings, !needs.Battles && !a.JSON
	var finish func()
	options.Progress, finish = a.Progress("playing")
	result, err := tournament.Run(a.ctx, game, file.Roster, options)
	finish()
	if err != nil {
		return fmt.Errorf("%s: %w", file.Name, err)
	}
	if err := a.reportLeftOut(file.Name, file.Rejected, result); err != nil {
		return err
	}
	// A file that cannot be written is no reason to hold the standings back.
	var unwritten error
	if request.out != "" {
		unwritten = publishTournament(a, game, file, request, result)
	}
	if result.HeadToHead = nil; a.JSON {
		return errors.Join(unwritten, printJSON(a, result))
	}
	return errors.Join(unwritten, a.printStandings(result, info))
}

func publishTournament[E any](a *app, game *games.Capabilities[E], file load.File[E], request tournamentRequest, result *tournament.Result) error {
	if i := slices.Index(request.flags, "--subject"); i >= 0 && (request.anonymous.on || result.EntriesHidden) {
		request.flags[i+1] = result.Subject.Name // what was typed may be a name or an entry
	}
	var played []plots.Section
	if result.Pairings != nil && !result.EntriesHidden {
		described, err := analysis.Describe(a.ctx, game, analysis.Field[E]{Name: "the field", Entrants: file.Entrants}, a.arenaOptions(nil))
		if err != nil {
			return err
		}
		played = append(played, report.View{Result: described}.Played())
	}
	words := a.repeatCommand([]string{"tournament", game.Info.Name, request.file}, game.Info, request.flags, result.Seed)
	return a.publish(request.out, publish.Tournament(result, text.Command(words...), played...))
}

// reportLeftOut warns of the entrants that the schedule had no place for, or with --strict refuses them.
func (a *app) reportLeftOut(name string, invalid []roster.Rejection, result *tournament.Result) error {
	var leftOut []roster.Rejection
	for i, r := range result.Rejected { // both lists are in the file's order
		result.Rejected[i].Reason = console.AsFlags(r.Reason)
		if len(invalid) > 0 && invalid[0].Line == r.Line {
			invalid = invalid[1:]
		} else {
			leftOut = append(leftOut, r)
		}
	}
	if err := a.loader.Skip(name, leftOut); err != nil {
		return err
	}
	for i, note := range result.Notes {
		result.Notes[i] = console.AsFlags(note)
		a.Warn("%s", note)
	}
	return nil
}

func (a *app) printStandings(result *tournament.Result, info games.Info) error {
	a.sayTitle(result.Title)
	a.Heading(info, &result.Seed)
	if err := result.WriteStandings(a.Stdout, a.workers); err != nil {
		return err
	}
	// Without the standings' rows, which would take long to spell again.
	rest := *result
	rest.Standings = nil
	tables := rest.Tables()
	a.Say("")
	a.Say("%s", result.Summary())
	a.SayAll(tables[0].Notes)
	a.Sections(tables[1:])
	return nil
}
