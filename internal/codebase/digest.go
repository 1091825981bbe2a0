package codebase

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/internal/hiera"
	"github.com/purser-iac/purser/internal/shard"
	"github.com/purser-iac/purser/internal/source"
)

// Digest stands for all the code and data, wherever they are checked out. It leaves out the files that modules serve,
// which can be huge.
func (c *Codebase) Digest() (string, error) {
	sum := sha256.New()
	// A file that cannot be read is for a compile to report, and counts as empty.
	add := func(owner, folder string, files []string, configs ...string) {
		for _, config := range configs {
			files = append(files, config)
			data, _ := hiera.DataFiles(c.files, config)
			for _, file := range data {
				files = append(files, file.Path)
			}
		}
		for _, name := range []string{"metadata.json", "environment.conf", ".purser.yaml"} {
			files = append(files, folder+"/"+name)
		}
		for _, file := range files {
			if c.files.Kind(file) == source.File {
				text, _ := c.files.Passing().Read(file)
				fmt.Fprintf(sum, "%s %q %d\n%s", owner, strings.TrimPrefix(file, folder), len(text), text)
			}
		}
	}
	code, err := c.filesIn(c.layout.Root, "functions", "types", "lib")
	if err != nil {
		return "", err
	}
	add("", c.layout.Root, slices.Concat(c.layout.Manifests, code), c.hieraConfigs()...)
	for _, module := range c.layout.Modules() {
		if code, err = c.filesIn(module.Path, "manifests", "functions", "types", "lib", "templates"); err != nil {
			return "", err
		}
		add(module.Name, module.Path, code, module.Path+"/hiera.yaml")
	}
	return shard.Digest(string(sum.Sum(nil))), nil
}

func (c *Codebase) filesIn(parent string, folders ...string) (files []string, err error) {
	for _, folder := range folders {
		found, err := c.filesUnder(parent + "/" + folder)
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	return files, nil
}
