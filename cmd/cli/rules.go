package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/rulefile"
	"github.com/contender/contender/internal/text"
)

// ruleFlags choose a game's rules.
type ruleFlags struct {
	source   string // a rule set's name, or a file
	settings []string
	coach    string
}

func (a *app) addRuleFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&a.rules.source, "rules", "", "the game's rules: a rule set's `NAME`, or a TOML file")
	flags.StringArrayVar(&a.rules.settings, "set", nil, "change one rule parameter, as `KEY=VALUE`")
	addChoiceFlag(command, &a.rules.coach, "coach", "hockey's coach, fast or exact (default: fast in bulk, exact for answers)", "fast", "exact")

	complete := func(flag string, directive cobra.ShellCompDirective, words func(game) []string) {
		// This fails only for a flag that does not exist.
		_ = command.RegisterFlagCompletionFunc(flag, func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) > 0 {
				if g, err := findGame(args[0]); err == nil {
					return words(g), directive
				}
			}
			return nil, directive
		})
	}
	complete("rules", cobra.ShellCompDirectiveDefault, game.ruleSets)
	complete("set", cobra.ShellCompDirectiveNoFileComp|cobra.ShellCompDirectiveNoSpace, func(g game) (words []string) {
		for _, p := range g.parameters() {
			words = append(words, cobra.CompletionWithDesc(p.Key+"=", p.Help))
		}
		return words
	})
}

// open returns the game under the rules that the flags choose, and that choice.
func (g bound[E]) open(a *app) (*games.Capabilities[E], games.RuleChoice, error) {
	choice, err := g.baseRules(a)
	if err != nil {
		return nil, choice, err
	}
	for _, setting := range a.rules.settings {
		key, value, ok := strings.Cut(setting, "=")
		if !ok {
			return nil, choice, misusef("--set takes KEY=VALUE, not %s; 'contender help %s' lists the keys", text.Quote(setting), g.kind.Name)
		}
		choice.Settings = append(choice.Settings, games.Setting{Key: key, Value: value})
	}
	if a.rules.coach != "" {
		if !slices.ContainsFunc(g.kind.Parameters, func(p games.Parameter) bool { return p.Key == "coach" }) {
			return nil, choice, misusef("%s has no coach; leave out --coach", g.kind.Name)
		}
		choice.Settings = append(choice.Settings, games.Setting{Key: "coach", Value: a.rules.coach})
	}
	game, err := g.kind.Load(choice)
	return game, choice, misuse(err)
}

// baseRules resolves --rules. A rule set's name comes before a file of that name.
func (g bound[E]) baseRules(a *app) (games.RuleChoice, error) {
	source := a.rules.source
	if source == "" || slices.Contains(g.kind.RuleSets, source) {
		return games.RuleChoice{Set: source}, nil
	}
	if source == "-" {
		return rulefile.Read("standard input", a.stdin, g.kind)
	}
	file, err := os.Open(source)
	if errors.Is(err, fs.ErrNotExist) && filepath.Ext(source) == "" && filepath.Base(source) == source {
		return games.RuleChoice{}, misuse(text.Unknown(g.kind.Name+" rule set", source, g.kind.RuleSets))
	} else if err != nil {
		return games.RuleChoice{}, fmt.Errorf("--rules: %w", err)
	}
	defer file.Close()
	return rulefile.Read(source, file, g.kind)
}

// parseEntries reads entries given on the command line.
func parseEntries[E any](game *games.Capabilities[E], notations []string) ([]E, error) {
	entries := make([]E, len(notations))
	for i, notation := range notations {
		var err error
		if entries[i], err = game.Parse(notation); err != nil {
			return nil, fmt.Errorf("%s is not a legal entry: %w", text.Quote(notation), err)
		}
	}
	return entries, nil
}
