// Package console prints for the command line: results on standard output, and
// notes, warnings, errors and progress on standard error. Users' text stays
// text, and the fields that a library names show as flags.
package console

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/text"
)

// A Console is a program's name and streams, and the flags that choose what it prints.
type Console struct {
	Program     string
	Stdin       io.Reader
	Stdout      *bufio.Writer // a failed write is reported once, on exit
	Stderr      io.Writer
	JSON, Quiet bool
}

// Say prints one line of results.
func (c *Console) Say(format string, args ...any) {
	fmt.Fprintln(c.Stdout, text.Plain(fmt.Sprintf(format, args...)))
}

// SayAll prints lines of results.
func (c *Console) SayAll(lines []string) {
	for _, line := range lines {
		c.Say("%s", line)
	}
}

// Table prints results in aligned columns.
func (c *Console) Table(header []string, rows [][]string) {
	_ = text.WriteTable(c.Stdout, header, rows) // reported on exit
}

// Sections prints explanations, with an empty line before each.
func (c *Console) Sections(sections []games.Section) {
	for _, section := range sections {
		c.Say("")
		if section.Title != "" {
			c.Say("%s", section.Title)
		}
		c.Table(section.Header, section.Rows)
		c.SayAll(section.Notes)
	}
}

// Heading prints what a result holds for, with the seed unless it is nil, and an empty line.
func (c *Console) Heading(info games.Info, seed *games.Seed) {
	heading := info.Name
	if rules := info.Rules.String(); rules != "" {
		heading += ", rules: " + rules
	}
	if seed != nil {
		heading += fmt.Sprintf("; seed %d", *seed)
	}
	c.Say("%s", heading)
	c.Say("")
}

// Warn prints a line on standard error about something that may change the result.
func (c *Console) Warn(format string, args ...any) {
	fmt.Fprintln(c.Stderr, text.Plain(AsFlags(fmt.Sprintf(format, args...))))
}

// Note is Warn for lines that --quiet leaves out.
func (c *Console) Note(format string, args ...any) {
	if !c.Quiet {
		c.Warn(format, args...)
	}
}

// Fail prints the error that ends the program.
func (c *Console) Fail(err error) {
	for line := range strings.SplitSeq(c.Program+": "+err.Error(), "\n") {
		c.Warn("%s", line)
	}
}

// Command returns a line that runs the program with these arguments.
func (c *Console) Command(arguments ...string) string {
	return text.Command(append([]string{c.Program}, arguments...)...)
}

// A usageError is a fault in the command line itself, not in a file or an entry.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// Misuse marks an error as a fault in the command line. It keeps nil.
func Misuse(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

// Misusef is Misuse of a formatted error.
func Misusef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// IsMisuse reports whether Misuse has marked an error.
func IsMisuse(err error) bool {
	_, ok := errors.AsType[usageError](err)
	return ok
}
