// Package syntax parses and validates Puppet manifests and EPP templates.
//
// It takes and refuses what Puppet does, and places nodes and errors where Puppet places them. A tree that is
// returned has passed validation and is never changed, apart from the Cache fields, so compiles share it.
package syntax

import (
	"errors"
	"strings"

	"github.com/purser-iac/purser/catalog"
)

// Options are all that a parse depends on, besides the file.
type Options struct {
	// Compat is the major version of Puppet: 7, or else 8.
	Compat int
	// ModuleFile is the path of a manifest from the folder that holds its module, as "apache/manifests/mod/ssl.pp".
	// If it is set, the file may hold only definitions, and only those whose names fit the path.
	ModuleFile string
}

// ParseManifest parses a manifest. Its error is a *catalog.Error; see also [Problems].
func ParseManifest(file, text string, options Options) (*Program, error) {
	return nil, catalog.Errorf(catalog.Position{File: file}, "manifests cannot be parsed yet")
}

// ParseEPP parses a template. The file is empty for an inline one.
func ParseEPP(file, text string, options Options) (*Template, error) {
	return nil, catalog.Errorf(catalog.Position{File: file}, "templates cannot be parsed yet")
}

// ParseExpression parses a text that is one expression, such as a data type. Its nodes have no file.
func ParseExpression(text string, options Options) (Expr, error) {
	return nil, catalog.Errorf(catalog.Position{}, "expressions cannot be parsed yet")
}

// problems is the cause of the first error of a file that has more to report.
type problems []catalog.Message

func (p problems) Error() string {
	texts := make([]string, len(p))
	for i, message := range p {
		texts[i] = message.Text
	}
	return strings.Join(texts, "\n")
}

// Problems returns every error and warning of the failed parse that gave err.
func Problems(err error) []catalog.Message {
	if all, ok := errors.AsType[problems](err); ok {
		return all
	}
	return []catalog.Message{catalog.Locate(err, catalog.Position{}).Message}
}
