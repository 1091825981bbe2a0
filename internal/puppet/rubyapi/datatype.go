package rubyapi

import (
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/ruby"
)

const (
	dataTypeFileClass  = "Puppet::Pops::Loader::RubyDataTypeInstantiator"
	dataTypeDraftClass = "Puppet::DataTypes::Draft"
)

// A DataType is an object type that a file declares with Puppet::DataTypes.create_type.
//
// An instance of its Ruby class that passes to Puppet becomes a [types.Object] of the same class with the same
// instance variables, so from then on both languages hold one value.
type DataType struct {
	// Type has no members until the caller defines it by Interface, which is the inside of a hash in Puppet's language.
	Type      *types.ObjectType
	Interface string

	bridge *Bridge
	draft  value.Value
	class  *ruby.Class
}

func dataTypeClasses() []ruby.Definition {
	return []ruby.Definition{
		{Name: dataTypeFileClass},
		{Name: "Puppet::DataTypes", Module: true, ClassMethods: methods(
			ruby.Method{Name: "create_type", Min: 1, Run: func(c ruby.Call) (value.Value, error) {
				draft, err := c.Constant(dataTypeDraftClass)
				if err != nil {
					return nil, err
				}
				return c.SendBlock(draft, "new", c.Block, c.Args[0])
			}},
			ruby.Method{Name: "as_puppet_value", Min: 1, Run: func(c ruby.Call) (value.Value, error) {
				return Of(c.Interpreter).toPuppet(c.Args[0])
			}},
		)},
	}
}

// LoadDataType runs a file that must create the data type of the given plain name.
func (b *Bridge) LoadDataType(name, file string) (*DataType, error) {
	draft, err := b.runFunctionFile(file, dataTypeFileClass)
	if err != nil {
		return nil, b.Error(err)
	}
	if b.in.ClassOf(draft).Name() != dataTypeDraftClass {
		return nil, fmt.Errorf("The code in %s did not produce a data type: it must end with a call of "+
			"Puppet::DataTypes.create_type, but gives %s", file, b.in.ClassOf(draft))
	}
	text := func(variable string) string {
		v, _ := b.in.Ivar(draft, variable)
		content, _ := value.Text(v)
		return content
	}
	created := text("@name")
	if !strings.EqualFold(created, name) {
		return nil, fmt.Errorf("The code in %s produced a mis-matched name: expected '%s', got '%s'", file, name, created)
	}
	return &DataType{Type: types.NewObjectType(created), Interface: text("@interface"), bridge: b, draft: draft}, nil
}

// Implement joins the type, once it is defined, to its class.
func (d *DataType) Implement() error {
	b := d.bridge
	var inherited value.Value
	if parent, ok := d.Type.InheritedImplementation().(*DataType); ok {
		inherited = parent.class
	}
	class, err := b.in.Send(d.draft, "finish", d.Type, value.NewStrings(d.Type.ArgumentNames()), inherited)
	if err != nil {
		return b.Error(err)
	}
	var isClass bool
	if d.class, isClass = class.(*ruby.Class); !isClass {
		return fmt.Errorf("The implementation of the data type %s is not a class", types.Name(d.Type))
	}
	if b.dataTypes == nil {
		b.dataTypes = map[*ruby.Class]*DataType{}
	}
	b.dataTypes[d.class] = d
	d.Type.Implement(d)
	return nil
}

// New implements [types.Implementation].
func (d *DataType) New(plain *types.Object, byName bool) (value.Value, error) {
	b := d.bridge
	given, all := plain.InitHash(), value.NewArray()
	for _, name := range d.Type.ArgumentNames() {
		v, _ := plain.Get(name)
		all.Append(v)
	}
	made, err := b.in.Send(d.draft, "instantiate", all, given, value.Bool(byName))
	if err == nil {
		made, err = b.toPuppet(made)
	}
	return made, b.Error(err)
}

// Call implements [types.Implementation].
func (d *DataType) Call(self *types.Object, member string, args []value.Value, block types.Block) (value.Value, error) {
	b := d.bridge
	if _, defined := b.in.MethodOf(self, member); !defined {
		return nil, fmt.Errorf("no method is implemented for the member %s[%s]", self.TypeName(), member)
	}
	var proc *ruby.Proc
	if block != nil {
		proc = b.in.NewProc(-1, func(c ruby.Call) (value.Value, error) {
			if err := b.argumentsToPuppet(c.Args); err != nil {
				return nil, err
			}
			result, err := block.Call(c.Args...)
			return result, b.Exception(err)
		})
	}
	result, err := b.in.SendBlock(self, member, proc, args...)
	if err == nil {
		result, err = b.toPuppet(result)
	}
	return result, b.Error(err)
}

// dataTypeOf returns the type that an object's class implements, or nil.
func (b *Bridge) dataTypeOf(object *ruby.Object) *DataType {
	for class := object.Class(); class != nil && b.dataTypes != nil; class = class.Super() {
		if d := b.dataTypes[class]; d != nil {
			return d
		}
	}
	return nil
}

func (d *DataType) adopt(object *ruby.Object) (value.Value, error) {
	in, attributes := d.bridge.in, value.NewHash(0)
	for _, name := range d.Type.ArgumentNames() {
		v, err := in.Send(object, name)
		if err == nil {
			v, err = d.bridge.toPuppet(v)
		}
		if err != nil {
			return nil, err
		}
		attributes.SetString(name, v)
	}
	adopted := in.SetClass(types.NewObject(d.Type, attributes), object.Class())
	for _, name := range in.IvarNames(object) {
		v, _ := object.Ivar(name)
		if err := in.SetIvar(adopted, name, v); err != nil {
			return nil, err
		}
	}
	return adopted, nil
}
