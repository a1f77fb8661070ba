package cli

import (
	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/internal/codes"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/text"
)

// anonymity is the flags that put codes in the place of names.
type anonymity struct {
	on  bool
	key string
}

func (n *anonymity) addFlags(command *cobra.Command) {
	command.Flags().BoolVar(&n.on, "anonymous", false, "give codes in the place of names, and keep the key in a file of its own")
	command.Flags().StringVar(&n.key, "key", "anonymous-key.csv", "that `FILE`; people who are in it already keep their codes")
}

// check refuses, before any work, a key that would be ignored or published, or that cannot be written.
func (n anonymity) check(a *app, command *cobra.Command, out string, inputs ...string) error {
	switch {
	case !n.on && command.Flags().Changed("key"):
		return console.Misusef("--key needs --anonymous")
	case !n.on:
		return nil
	case outdir.Extension(n.key) != "csv":
		return console.Misusef("--key names a .csv file, not %s", text.Quote(n.key))
	case out != "" && outdir.Within(n.key, out):
		return console.Misusef("the key, %s, would be among the results; give --key a file outside %s", n.key, out)
	}
	return outdir.CheckFile(n.key, a.loader.Sources(inputs...)...)
}

// disguise puts codes in the place of a file's names, those of teams and rejected rows too, and saves the key.
func disguise[E any](a *app, file load.File[E], path string) (*codes.Key, error) {
	key, err := codes.Open(path, file.SHA256())
	if err != nil {
		return nil, err
	}
	var names, teams []*string
	spellings := map[string]string{} // team-mates may type their team in different cases
	for i := range file.Entrants {
		e, folded := &file.Entrants[i], text.FoldName(file.Entrants[i].Team)
		if e.Team != "" && spellings[folded] == "" {
			spellings[folded] = "team " + e.Team
		}
		e.Team, names, teams = spellings[folded], append(names, &e.Name), append(teams, &e.Team)
	}
	for i := range file.Rejected {
		r := &file.Rejected[i]
		r.Reason, names = text.Withhold(r.Reason, func(string) bool { return true }), append(names, &r.Name) // a name may be in the wrong column
	}
	a.warnAll(key.Replace(append(names, teams...)))
	if err := key.Save(); err != nil {
		return nil, err
	}
	a.Warn("the key to the codes is in %s; do not publish it", path)
	return key, nil
}
