# frozen_string_literal: true

module StandIn
  # Declares the vendor's plain readers and writers of a record's fields.
  module Members
    private

    def flag(*names)
      names.each do |name|
        define_method("#{name}?") { @record.public_send(name) == true }
        define_method("#{name}=") { |value| @record.public_send("#{name}=", value ? true : nil) }
      end
    end

    def text(*names)
      names.each do |name|
        define_method(name) { @record.public_send(name).to_s.dup }
        define_method("#{name}=") { |value| @record.public_send("#{name}=", text_of(value)) }
      end
    end

    # A marker's setting, with the value that it has until it is set.
    def setting(name, default, reader = name)
      define_method(reader) { @record.settings.fetch(name, default).dup }
      define_method("#{name}=") { |value| @record.set(name, default.is_a?(String) ? text_of(value) : value) }
    end

    # Makes the class a collection of the records that the block gives for the class's own record.
    def collection(&members)
      include Enumerable

      define_method(:each) { |&block| Facade.each(members.call(@record), &block) }
      define_method(:size) { members.call(@record).size }
      alias_method :length, :size
      define_method(:[]) { |key| facade(Members.find(members.call(@record), key)) }
    end

    # Copies a module's methods, for classes that share members but no base class.
    def share(members)
      members.instance_methods.each { |name| define_method(name, members.instance_method(name)) }
    end

    class << self
      def find(members, key)
        return members[key]&.tap { Stats.enumerated += 1 } if key.is_a?(Integer)

        unless key.is_a?(String) && !members.is_a?(Container)
          raise TypeError,
                "no implicit conversion of #{key.class} into an index"
        end

        members.is_a?(Catalogue) ? members.named(key) : members.find { |member| member.name == key }
      end
    end
  end
end
