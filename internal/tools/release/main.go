// Release builds an archive of contender for each supported platform, and a
// file of their checksums. Run it from the top of the checkout:
//
//	go run ./internal/tools/release -version v0.1.0
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/contender/contender/internal/outdir"
)

const command = "./cmd/contender"

func main() {
	log.SetFlags(0)
	version := flag.String("version", "", "the version to build (default: git describe)")
	out := flag.String("out", "dist", "the folder for the archives")
	platforms := flag.String("platforms", "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64", "the platforms to build for")
	flag.Parse()
	if err := release(*version, *out, strings.Split(*platforms, ",")); err != nil {
		log.Fatal("release: ", err)
	}
}

func release(version, out string, platforms []string) (err error) {
	if version == "" {
		if version, err = output(nil, "git", "describe", "--tags", "--always", "--dirty"); err != nil {
			return fmt.Errorf("%w; name the version with -version", err)
		}
	}
	manual, err := manualFiles()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums []byte
	for _, platform := range platforms {
		name, archive, err := build(version, platform, manual)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		if err := outdir.WriteBytes(filepath.Join(out, name), archive); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(out, name))
	}
	return outdir.WriteBytes(filepath.Join(out, "SHA256SUMS"), sums)
}

// build returns the name and contents of one platform's archive.
func build(version, platform string, manual []file) (name string, archive []byte, err error) {
	system, processor, _ := strings.Cut(platform, "/")
	env := []string{"GOOS=" + system, "GOARCH=" + processor, "CGO_ENABLED=0"}
	scratch, err := os.MkdirTemp("", "contender-release")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(scratch)

	program, extension, pack := "contender", ".tar.gz", packTar
	if system == "windows" {
		program, extension, pack = "contender.exe", ".zip", packZip
	}
	built := filepath.Join(scratch, program)
	if _, err := output(env, "go", "build", "-trimpath", "-ldflags", "-s -w -X github.com/contender/contender/cmd/cli.release="+version, "-o", built, command); err != nil {
		return "", nil, err
	}
	binary, err := os.ReadFile(built)
	if err != nil {
		return "", nil, err
	}
	notices, err := licenceNotices(env, command)
	if err != nil {
		return "", nil, err
	}
	folder := fmt.Sprintf("contender-%s-%s-%s", version, system, processor)
	archive, err = pack(folder, append([]file{{program, binary, 0o755}, {"NOTICES.txt", notices, 0o644}}, manual...))
	return folder + extension, archive, err
}

// manualFiles returns the README and everything under docs.
func manualFiles() ([]file, error) {
	var files []file
	for _, top := range []string{"README.md", "docs"} {
		err := filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			contents, err := os.ReadFile(path)
			files = append(files, file{filepath.ToSlash(path), contents, 0o644})
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("%w; run this from the top of the checkout", err)
		}
	}
	return files, nil
}

func output(env []string, program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", program, args[0], err)
	}
	return string(bytes.TrimSpace(out)), nil
}
