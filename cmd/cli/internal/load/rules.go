package load

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/cmd/cli/internal/flagvalue"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/rulefile"
	"github.com/contender/contender/internal/text"
)

// ruleFlags choose a game's rules.
type ruleFlags struct {
	source   string // a rule set's name, or a file
	settings []string
	coach    string
}

// coachKey is the one parameter with a flag of its own, in a program whose games have it.
const coachKey = "coach"

func findCoach(parameters []games.Parameter) int {
	return slices.IndexFunc(parameters, func(p games.Parameter) bool { return p.Key == coachKey })
}

// RuleFlags names the flags that AddRuleFlags may add.
var RuleFlags = []string{"rules", "set", coachKey}

// AddRuleFlags adds the flags that choose the rules to a command whose first argument is a game.
func (l *Loader) AddRuleFlags(command *cobra.Command) {
	flagvalue.Group(command, "Rules", strings.Join(RuleFlags, " "))
	flags := command.Flags()
	complete := func(flag string, directive cobra.ShellCompDirective, words func(Kind) []string) {
		flagvalue.Complete(command, flag, func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) > 0 {
				if i, err := l.Find(args[0]); err == nil {
					return words(l.kinds[i]), directive
				}
			}
			return nil, directive
		})
	}
	flags.StringVar(&l.rules.source, "rules", "", "the game's rules: a rule set's `NAME`, a TOML file, or a .star script")
	complete("rules", cobra.ShellCompDirectiveDefault, func(kind Kind) []string { return kind.RuleSets })

	flags.StringArrayVar(&l.rules.settings, "set", nil, "change one rule parameter, as `KEY=VALUE`")
	complete("set", cobra.ShellCompDirectiveNoFileComp|cobra.ShellCompDirectiveNoSpace, func(kind Kind) (words []string) {
		for _, p := range kind.Parameters {
			words = append(words, cobra.CompletionWithDesc(p.Key+"=", p.Help))
		}
		return words
	})

	for _, kind := range l.kinds {
		if i := findCoach(kind.Parameters); i >= 0 {
			help := kind.Parameters[i].Help
			flags.StringVar(&l.rules.coach, coachKey, "", "the `NAME` of "+kind.Name+"'s coach: "+help)
			offered := slices.DeleteFunc([]string{"fast", "exact"}, func(word string) bool { return !strings.Contains(help, word) })
			flagvalue.Complete(command, coachKey, cobra.FixedCompletions(offered, cobra.ShellCompDirectiveNoFileComp))
			break
		}
	}
}

// A Use is what a command does with a game.
type Use int

// The uses.
const (
	ToPlay   Use = iota // matches alone, which every game has
	ToSearch            // breeding too
)

// Game opens a game under the rules that the flags choose, as [Open] does.
func Game[E any](l *Loader, kind games.Kind[E], use Use) (*games.Capabilities[E], error) {
	game, _, err := openChosen(l, kind, use)
	return game, err
}

func openChosen[E any](l *Loader, kind games.Kind[E], use Use) (*games.Capabilities[E], games.RuleChoice, error) {
	choice, err := baseRules(l, kind)
	if err != nil {
		return nil, choice, err
	}
	base := len(choice.Settings)
	for _, setting := range l.rules.settings {
		key, value, ok := strings.Cut(setting, "=")
		if !ok {
			return nil, choice, console.Misusef("--set takes KEY=VALUE, not %s; '%s' lists the keys", text.Quote(setting), l.console.Command("help", kind.Name))
		}
		choice.Settings = append(choice.Settings, games.Setting{Key: key, Value: value})
	}
	if l.rules.coach != "" {
		if findCoach(kind.Parameters) < 0 {
			return nil, choice, console.Misusef("%s has no coach; leave out --coach", kind.Name)
		}
		choice.Settings = append(choice.Settings, games.Setting{Key: coachKey, Value: l.rules.coach})
	}
	if build := kind.Open; len(choice.Settings) > base {
		// Refused settings are a slip in the command line, which a game's games.Fail is not.
		kind.Open = func(choice games.RuleChoice) (games.Breeder[E], error) {
			game, err := build(choice)
			return game, console.Misuse(err)
		}
	}
	game, err := Open(l, kind, choice)
	if err == nil && use == ToSearch && !game.Breeds {
		err = fmt.Errorf("%s: %w; play, score and tournament do work", kind.Name, games.ErrPlayOnly)
	}
	return game, choice, err
}

// baseRules resolves --rules. A rule set's name comes before a file of that name.
func baseRules[E any](l *Loader, kind games.Kind[E]) (games.RuleChoice, error) {
	source := l.rules.source
	if source == "" || slices.Contains(kind.RuleSets, source) {
		return games.RuleChoice{Set: source}, nil
	}
	if rulefile.IsPin(source) {
		script, err := rulefile.FindPinned(source)
		return games.RuleChoice{Script: script}, err
	}
	if source == "-" {
		return rulefile.Read("standard input", stoppableReader{l.ctx, l.console.Stdin}, kind)
	}
	file, err := parallel.Await(l.ctx, func() (*os.File, error) { return os.Open(source) }) // a named pipe may wait
	if errors.Is(err, fs.ErrNotExist) && filepath.Ext(source) == "" && filepath.Base(source) == source {
		return games.RuleChoice{}, console.Misuse(text.Unknown(kind.Name+" rule set", source, kind.RuleSets))
	} else if err != nil {
		return games.RuleChoice{}, fmt.Errorf("--rules: %w", err)
	}
	defer file.Close()
	return rulefile.Read(source, stoppableReader{l.ctx, file}, kind)
}

// A stoppableReader gives up on a stalled source when its context ends.
type stoppableReader struct {
	ctx    context.Context
	source io.Reader
}

func (r stoppableReader) Read(p []byte) (int, error) {
	own := make([]byte, len(p)) // a read that is given up may still fill it
	n, err := parallel.Await(r.ctx, func() (int, error) { return r.source.Read(own) })
	return copy(p, own[:n]), err
}
