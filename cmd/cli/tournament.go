package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/games/tournament"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/publish"
	"github.com/contender/contender/internal/text"
)

type tournamentRequest struct {
	file, out string
	options   tournament.Options
	divisions []string
	match     matchFlag
	trace     bool
	seeded    bool     // the user gave --seed
	typed     []string // the flags that shape the result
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
		Example: `  contender tournament blotto entries.xlsx --out results.html
  contender tournament sunburn fleet.csv --odds
  contender tournament sunburn fleet.csv --schedule complete --scoring aggressive
  contender tournament sunburn fleet.csv --seed 7 --match Ada "Le Guin"
  contender tournament hockey teams.csv --schedule league --seasons 12`,
	}
	addTournamentFlags(command, &request)
	a.addRepeatsFlag(command)
	command.Flags().Lookup("repeats").Usage = "matches that two entrants play (default: the game's in a round robin, 40 in a league, else 10)"
	a.addInputFlags(command)
	a.forGame(command, func(g game, args []string) error {
		request.file, request.seeded = args[0], a.seedFlag.known
		request.options.Seed, request.options.Repeats, request.options.Workers = a.seed(), a.repeats, a.workers
		for _, name := range request.divisions {
			request.options.Divisions = append(request.options.Divisions, tournament.Division(strings.TrimSpace(name)))
		}
		if err := request.check(); err != nil {
			return misuse(err)
		}
		if err := a.checkOut(request.out, request.file); err != nil {
			return err
		}
		request.typed = shapingFlags(command)
		return g.tournament(a, request)
	})
	request.match.attach(command, arguments("GAME", "FILE"))
	return command
}

func addTournamentFlags(command *cobra.Command, request *tournamentRequest) {
	flags, options := command.Flags(), &request.options
	addScheduleFlags(command, (*string)(&options.Schedule), (*string)(&options.Scoring),
		tournament.RoundRobin, tournament.Basic, tournament.Complete, tournament.Test, tournament.Team, tournament.League)
	flags.StringVar(&options.Subject, "subject", "", "the `NAME` of the entrant under test")
	flags.Var(count(&options.Groups, 1, limit.Groups), "groups", "groups of six to draw for each entrant (default 6)")
	flags.Var(count(&options.Seasons, 1, limit.Seasons), "seasons", "seasons of a league (default 8)")
	flags.StringSliceVar(&request.divisions, "divisions", nil, "also run these divisions of a league, a `LIST` of haiku, sonnet and femto")
	flags.BoolVar(&options.Odds, "odds", false, "also give each entrant's expected score and chance of finishing first")
	flags.Var(count(&options.Replays, 1, limit.Repeats), "replays", "tournaments to sample for those chances (default: 20 to 10000, by their cost)")
	flags.BoolVar(&request.trace, "trace", false, "with --match, tell every match step by step, not just the first three")
	addOutFlag(command, &request.out, "also write the results to `PATH`: a .csv, .json, .md, .txt, .xlsx or .html file, or a folder for all of them")
}

// addScheduleFlags adds --schedule, which takes one of the given schedules, and --scoring.
func addScheduleFlags(command *cobra.Command, schedule, scoring *string, schedules ...tournament.Schedule) {
	var names []string
	for _, s := range schedules {
		names = append(names, string(s))
	}
	addChoiceFlag(command, schedule, "schedule", "the tournament's format: "+strings.Join(names, ", ")+" (default round-robin)", names...)
	addChoiceFlag(command, scoring, "scoring", "standard, or aggressive for a point a kill as well (default standard)", string(tournament.Standard), string(tournament.Aggressive))
}

// check refuses flags that would be ignored.
func (r tournamentRequest) check() error {
	switch replaying := len(r.match.sides) > 0; {
	case r.trace && !replaying:
		return errors.New("--trace needs --match A B, the meeting to tell")
	case replaying && r.options.Odds:
		return errors.New("--odds does not apply to --match; \"contender play\" gives one pairing's odds")
	case replaying && r.out != "":
		return errors.New("--out does not apply to --match; redirect standard output instead")
	}
	return r.options.Check()
}

func (g bound[E]) tournament(a *app, request tournamentRequest) error {
	game, inputs, err := g.load(a, request.file)
	if err != nil {
		return err
	}
	in, info := inputs[0], game.Info
	if len(request.match.sides) > 0 {
		return replayMatch(a, game, in, request)
	}
	options := request.options
	options.HeadToHead = publish.HeadToHead(request.out)
	var finish func()
	options.Progress, finish = a.progress("playing")
	result, err := tournament.Run(a.ctx, game, in.Roster, options)
	finish()
	if err != nil {
		return fmt.Errorf("%s: %w", in.name, err)
	}
	if err := a.reportLeftOut(in.name, in.Rejected, result); err != nil {
		return err
	}
	// A file that cannot be written is no reason to hold the standings back.
	var unwritten error
	if request.out != "" {
		words := repeatCommand([]string{"tournament", info.Name, request.file}, info, request.typed, result.Seed)
		unwritten = a.publish(request.out, publish.Tournament(result, text.Command(words...)))
	}
	if result.HeadToHead = nil; a.json {
		return errors.Join(unwritten, printJSON(a, result))
	}
	a.printStandings(result, info)
	return unwritten
}

// reportLeftOut warns of the entrants that the schedule had no place for, or with --strict refuses them.
func (a *app) reportLeftOut(name string, invalid []roster.Rejection, result *tournament.Result) error {
	var leftOut []roster.Rejection
	for _, r := range result.Rejected { // both lists are in the file's order
		if len(invalid) > 0 && invalid[0] == r {
			invalid = invalid[1:]
		} else {
			leftOut = append(leftOut, r)
		}
	}
	if err := a.skip(name, leftOut); err != nil {
		return err
	}
	for _, note := range result.Notes {
		a.warn("%s", note)
	}
	return nil
}

// skip warns of rows that are left out, or with --strict returns the first as an error.
func (a *app) skip(name string, rows []roster.Rejection) error {
	if a.input.Strict && len(rows) > 0 {
		return fmt.Errorf("%s: line %d: %s; mend it, or leave out --strict to skip it", name, rows[0].Line, rows[0].Reason)
	}
	a.warnRejected(name, rows)
	return nil
}

func (a *app) printStandings(result *tournament.Result, info games.Info) {
	a.heading(info, &result.Seed)
	tables := result.Tables()
	a.table(tables[0].Header, tables[0].Rows)
	a.say("")
	a.say("%s", result.Summary())
	for _, note := range tables[0].Notes {
		a.say("%s", note)
	}
	a.sections(tables[1:])
}
