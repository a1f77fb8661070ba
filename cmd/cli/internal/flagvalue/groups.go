package flagvalue

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// groupsKey is the annotation of a command that lists its groups of flags, each as a line: a title, a tab and their names.
const groupsKey = "flag groups"

// Group has help list some of a command's flags under a title of their own, after those in no group.
// The names are separated by spaces, and any that the command lacks are passed over.
func Group(command *cobra.Command, title, names string) {
	if command.Annotations == nil {
		command.Annotations = map[string]string{}
	}
	command.Annotations[groupsKey] += title + "\t" + names + "\n"
}

func init() { cobra.AddTemplateFunc("groupedFlags", groupedFlags) }

// ShowGroups has the help of a root, and of the commands below it, list flags by group.
func ShowGroups(root *cobra.Command) {
	root.SetUsageTemplate(strings.Replace(root.UsageTemplate(), "{{.LocalFlags.FlagUsages ", "{{groupedFlags . ", 1))
}

func groupedFlags(command *cobra.Command) string {
	flags := command.LocalFlags()
	var grouped []string
	var sections strings.Builder
	for line := range strings.Lines(command.Annotations[groupsKey]) {
		title, names, _ := strings.Cut(line, "\t")
		group := &pflag.FlagSet{}
		for name := range strings.FieldsSeq(names) {
			if flag := flags.Lookup(name); flag != nil {
				group.AddFlag(flag)
				grouped = append(grouped, name)
			}
		}
		sections.WriteString("\n" + title + ":\n" + group.FlagUsages())
	}
	rest := &pflag.FlagSet{}
	flags.VisitAll(func(flag *pflag.Flag) {
		if !slices.Contains(grouped, flag.Name) {
			rest.AddFlag(flag)
		}
	})
	return rest.FlagUsages() + sections.String()
}
