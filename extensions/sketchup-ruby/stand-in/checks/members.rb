# frozen_string_literal: true

# Prints, as JSON, everything that the stand-in adds to Ruby outside its own module, and the methods that the extension
# calls although neither Ruby, the stand-in nor the extension itself has them.
require 'ripper'
before = Object.constants
require_relative '../stand_in'

home = File.expand_path('..', __dir__)
ours = ->(location) { location&.first&.start_with?(home) }
nested = lambda do |owner, names|
  inner = names.map { |name| owner.const_get(name) }.grep(Module)
  inner + inner.flat_map { |each| nested.call(each, each.constants(false)) }
end
added = (Object.constants - before - [:StandIn]).select { |name| ours.call(Object.const_source_location(name)) }
owners = nested.call(Object, added)

row = lambda do |owner, kind, name, method|
  method = method.super_method while method.owner.name.nil? && !method.owner.singleton_class?
  types = method.parameters.map(&:first)
  next unless ours.call(method.source_location)

  { owner: owner.name, kind: kind, name: name, least: types.count(:req),
    most: (types.count(:req) + types.count(:opt) unless types.include?(:rest)) }
end

members = [*owners, Object, Array, Numeric, String].flat_map do |owner|
  names = owner.public_instance_methods + [:initialize].select { owner.respond_to?(:new) }
  names += owner.private_instance_methods(false) if owner == Object
  constants = owner == Object ? added : owner.constants(false).select { owners.include?(owner) }
  values = constants.reject { |name| owner.const_get(name).is_a?(Module) }
  names.uniq.map { |name| row.call(owner, 'method', name, owner.instance_method(name)) } +
    owner.singleton_methods.map { |name| row.call(owner, 'singleton', name, owner.method(name)) } +
    values.map { |name| { owner: owner.name, kind: 'constant', name: name } }
end

source = File.expand_path('../src', home)
StandIn::App.plugins = source
Sketchup.write_default('cadrelay', 'autostart', false)
require File.join(source, 'cadrelay')

callable = ObjectSpace.each_object(Module).reject { |each| each.inspect.include?('StandIn') }.flat_map do |each|
  each.public_instance_methods(false) + each.protected_instance_methods(false) + each.singleton_methods(false)
end
calls = Dir.glob('**/*.rb', base: source).flat_map do |file|
  tokens = Ripper.lex(File.read(File.join(source, file), encoding: 'UTF-8'))
  tokens.each_cons(3).filter_map do |(_, _, first), (_, _, second), (_, type, third)|
    third if %i[on_ident on_const].include?(type) && (%w[. &.].include?(second) || [first, second] == %w[& :])
  end
end

puts JSON.generate(version: StandIn::VERSION, members: members.compact,
                   owners: owners.to_h { |owner| [owner.name, (owner.superclass.name if owner.is_a?(Class))] },
                   unknown_calls: calls.uniq - callable.map { |name| name.to_s.delete_suffix('=') })
