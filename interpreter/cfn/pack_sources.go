package cfn

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
)

// locate returns the file that an entry's Source names.
func (in *instance) locate(source *snippet) (string, error) {
	name, err := in.text(source, "Source")
	if err != nil {
		return "", err
	}
	folder := path.Dir(source.Position.File)
	alias, rest, nested := strings.Cut(strings.TrimPrefix(name, "$"), "/")
	owner, declared, err := in.lookUp(packagesSection, alias)
	switch {
	case err != nil:
		return "", err
	case declared != nil && nested:
		if folder, err = owner.packageFolder(*declared); err != nil {
			return "", err
		}
		name = strings.TrimLeft(rest, "/")
	case strings.HasPrefix(name, "$"):
		return "", catalog.Errorf(source.Position, "There is no package '%s' for %s", alias, name).WithCode("unknown-package")
	}
	return in.localPath(folder, name, source.Position)
}

func (c *compile) localPath(folder, name string, at catalog.Position) (string, error) {
	if name = strings.TrimPrefix(name, "file://"); isAddress(name) {
		return "", catalog.Errorf(at, "purser downloads nothing: keep a local copy of %s and name that", name).WithCode("remote")
	}
	file, err := c.files.join(folder, name)
	if err != nil {
		return "", catalog.Locate(err, at)
	}
	return file, nil
}

// packagePath returns the path under the first of some keys that a package's declaration has.
func (in *instance) packagePath(declared pair, keys ...string) (string, error) {
	for _, key := range keys {
		if written := declared.Value.Get(key); written != nil {
			name, err := in.text(written, key)
			if err != nil {
				return "", err
			}
			return in.localPath(path.Dir(written.Position.File), name, written.Position)
		}
	}
	return "", catalog.Errorf(declared.Position, "The package %s has no %s", declared.Key, keys[0])
}

// packageFolder returns the folder or zip file of a package, once it matches its Hash.
func (in *instance) packageFolder(declared pair) (string, error) {
	folder, err := in.packagePath(declared, "Source", "Location")
	if err != nil || declared.Value.Get("Hash").IsNull() {
		return folder, err
	}
	hashFile, err := in.packagePath(declared, "Hash")
	if err != nil {
		return "", err
	}
	if key := [2]string{folder, hashFile}; !in.verified[key] {
		if err := in.files.verify(folder, hashFile); err != nil {
			return "", catalog.Errorf(declared.Position, "The package %s: %w", declared.Key, err).WithCode("package-hash")
		}
		in.verified[key] = true
	}
	return folder, nil
}

// verifyPackages checks the Hash of each local package, whether an entry uses it or not.
func (in *instance) verifyPackages() error {
	packages, err := in.section(packagesSection)
	if err != nil {
		return err
	}
	for _, declared := range packages.pairs {
		if declared.Value.Get("Hash").IsNull() {
			continue
		}
		if _, err := in.packageFolder(declared); err != nil && !hasCode(err, "remote") {
			return err
		}
	}
	return nil
}

// seek finds a file beside the one that holds a call, then beside each enclosing template. If there is none, it
// returns the first of these paths.
func (in *instance) seek(name string, at catalog.Position) (file string, found bool, err error) {
	first, err := in.localPath(path.Dir(at.File), name, at)
	if err != nil || in.files.exists(first) {
		return first, true, err
	}
	for level := in; level != nil; level = level.caller {
		if file, err := in.localPath(path.Dir(level.file), name, at); err == nil && in.files.exists(file) {
			return file, true, nil
		}
	}
	return first, false, nil
}

// checkRecursion refuses a module that is among those that led to it.
func (in *instance) checkRecursion() error {
	for level := in.caller; level != nil; level = level.caller {
		if level.file != in.file {
			continue
		}
		chain := []string{in.fromRoot(level.file)}
		for inner := in; inner != level; inner = inner.caller {
			chain = slices.Insert(chain, 1, in.fromRoot(inner.file))
		}
		return fmt.Errorf("the module %s includes itself, a cycle: %s", chain[0], strings.Join(chain, " => "))
	}
	return nil
}

func hasCode(err error, code string) bool {
	return err != nil && catalog.Locate(err, catalog.Position{}).Code == code
}
