package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
)

// Help is worded from what the program's games can do. They are opened to find
// that out, so it is done only for the help that is asked for.

// A sample is what help can say of a game under its default rules.
type sample struct {
	load.Kind
	info    games.Info
	entries []string // two, if the game can make or name any
	players []string

	breeds, lucky, solves, proves, advises, traces, groups bool
}

func (g bound[E]) sample(a *app) (s sample, err error) {
	defer parallel.Recover(&err)
	s.Kind = g.describe()
	game, err := load.Open(a.loader, g.kind, games.RuleChoice{})
	if err != nil {
		return s, err
	}
	s.info, s.breeds, s.lucky = game.Info, game.Breeds, !game.Info.Certain
	s.advises, s.traces, s.groups = game.Adviser != nil, game.Tracer != nil, game.GroupPlayer != nil
	if game.PlayerNamer != nil {
		s.players = game.PlayerNamer.Players()
	}
	if game.Breeds {
		rng := games.Seed(1).Rand()
		s.entries = []string{game.Format(game.Random(&rng)), game.Format(game.Random(&rng))}
		s.solves, s.proves = game.Info.Ranking != games.ByPoints || game.Info.ConstantSum, game.Prover != nil
		if game.Enumerator != nil && !s.proves {
			_, _, s.proves = game.Enumerator.Genomes()
		}
	}
	return s, nil
}

// A need picks out the games that something holds for.
type need func(sample) bool

func anyGame(sample) bool     { return true }
func breeds(s sample) bool    { return s.breeds }
func hasLuck(s sample) bool   { return s.lucky }
func hasGroups(s sample) bool { return s.groups }
func solves(s sample) bool    { return s.solves }

// both returns the need for two things at once.
func both(first, second need) need { return func(s sample) bool { return first(s) && second(s) } }

// gamesThat returns the games that meet a need.
func (a *app) gamesThat(meets need) []sample {
	for _, g := range a.games[len(a.samples):] {
		s, _ := g.sample(a) // a game that cannot be opened says so when it is used, and help is no such use
		a.samples = append(a.samples, s)
	}
	return slices.DeleteFunc(slices.Clone(a.samples), func(s sample) bool { return !meets(s) })
}

// An example is a command line for a game that meets a need. In it, {game} is
// that game's name, {a} and {b} are entries, {rules} is a rule set other than
// the default, and {setting} gives a parameter its default.
type example struct {
	meets need
	line  string
}

// addExamples gives a command the examples that some game can carry out, or else
// the first. It spreads them over the games.
func (a *app) addExamples(command *cobra.Command, examples ...example) {
	a.beforeHelp(command, func() {
		var lines []string
		shown := map[string]int{}
		for _, e := range examples {
			able := a.gamesThat(func(s sample) bool {
				return e.meets(s) && (len(s.RuleSets) > 1 || !strings.Contains(e.line, "{rules}")) &&
					(len(s.Parameters) > 0 || !strings.Contains(e.line, "{setting}"))
			})
			if len(able) > 0 {
				s := slices.MinFunc(able, func(s, t sample) int { return cmp.Compare(shown[s.Name], shown[t.Name]) })
				shown[s.Name]++
				lines = append(lines, s.fill(e.line))
			}
		}
		if len(lines) == 0 {
			lines = []string{a.samples[0].fill(examples[0].line)}
		}
		prefix := "  " + a.Program + " "
		command.Example = prefix + strings.Join(slices.Compact(lines), "\n"+prefix)
	})
}

func (s sample) fill(line string) string {
	entry := func(i int) string {
		const longest = 60 // a longer entry would hide the rest of its line
		if len(s.entries) == 0 || len(s.entries[i]) > longest || strings.HasPrefix(s.entries[i], "-") {
			return [...]string{"ENTRY", "OTHER"}[i]
		}
		return text.Command(s.entries[i])
	}
	words := []string{"{game}", s.Name, "{a}", entry(0), "{b}", entry(1)}
	if len(s.RuleSets) > 1 {
		words = append(words, "{rules}", text.Command(s.RuleSets[1]))
	}
	if len(s.Parameters) > 0 {
		words = append(words, "{setting}", text.Command(s.Parameters[0].Key+"="+s.Parameters[0].Default))
	}
	return strings.NewReplacer(words...).Replace(line)
}

// addRemark ends a command's description with a sentence, in which %s stands
// for the games that meet a need, if any do.
func (a *app) addRemark(command *cobra.Command, meets need, sentence string) {
	a.beforeHelp(command, func() {
		var names []string
		for _, s := range a.gamesThat(meets) {
			names = append(names, s.Name)
		}
		if len(names) > 0 {
			command.Long += "\n\n" + fmt.Sprintf(sentence, text.List(names, "and"))
		}
	})
}

// addSearchRemark tells of the games that a searching command refuses.
func (a *app) addSearchRemark(command *cobra.Command) {
	a.addRemark(command, func(s sample) bool { return s.info.Name != "" && !s.breeds }, "It does not work for %s, in which entries can only be played.")
}

// beforeHelp has prepare called before a command's own help is shown. Calls come in the order added.
func (a *app) beforeHelp(command *cobra.Command, prepare func()) {
	a.helpSteps[command] = append(a.helpSteps[command], prepare)
}

// prepareHelp makes those calls for a root and the commands below it.
func (a *app) prepareHelp(root *cobra.Command) {
	show := root.HelpFunc()
	root.SetHelpFunc(func(command *cobra.Command, args []string) {
		for _, prepare := range a.helpSteps[command] {
			prepare()
		}
		show(command, args)
	})
}

// helpTopic returns the command that shows a game's help, and is a slip anywhere else.
func (a *app) helpTopic(g Game) *cobra.Command {
	kind := g.describe()
	topic := &cobra.Command{Use: kind.Name, Short: kind.Summary, Hidden: true}
	topic.FParseErrWhitelist.UnknownFlags = true
	topic.RunE = func(*cobra.Command, []string) error {
		return console.Misusef("the command comes first, as in '%s'; '%s' describes the game", a.Command("tournament", kind.Name, "FILE"), a.Command("help", kind.Name))
	}
	topic.SetHelpFunc(func(*cobra.Command, []string) {
		s, err := g.sample(a)
		if err != nil {
			parallel.Abort(err) // cobra lets help return no error
		}
		a.printGame(s)
	})
	return topic
}

func (a *app) printGame(s sample) {
	a.Say("%s", s.Summary)
	a.Say("")
	if s.breeds {
		a.Say("An entry looks like this: %s", s.entries[0])
	} else {
		a.Say("Entries can only be played, so the commands to use are play, score and tournament.")
	}
	if len(s.players) > 0 {
		a.Say("Entered by name: %s", strings.Join(s.players, ", "))
	}
	a.Say("Two entrants play %s, and a tournament ranks by %s.", text.Count(s.info.Repeats, "match", "matches"), scoreName(s.info))
	if len(s.RuleSets) > 0 {
		a.Say("Rule sets, for --rules, the default first: %s", strings.Join(s.RuleSets, ", "))
	}
	if len(s.Parameters) > 0 {
		table := games.Section{Header: []string{"--set", "default", "meaning"}}
		for _, p := range s.Parameters {
			table.Rows = append(table.Rows, []string{p.Key, p.Default, p.Help})
		}
		a.Sections([]games.Section{table})
	}
}
