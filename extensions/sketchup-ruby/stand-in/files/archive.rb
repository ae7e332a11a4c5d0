# frozen_string_literal: true

module StandIn
  # The stand-in's own ".skp" files: every node of a document, as JSON. SketchUp cannot read them.
  module Archive
    HEADER = "cadrelay stand-in model\n"
    UNSAVED = %i[@facade @parts @journal @observers @selection @records @adopted @doubtful @entity_id @born @index
                 @list @names @numbers @box @plane @flat @edited_in @modified @members @moved_glued].freeze

    class << self
      def write(document, path)
        File.binwrite(path, HEADER + JSON.generate([VERSION, rows(document)], allow_nan: true))
        true
      rescue SystemCallError
        false
      end

      # @return [Document, nil] nil unless the file is one of the stand-in's
      def read(path, allow_newer: true)
        text = File.read(path, mode: 'rb:UTF-8') if File.file?(path)
        return unless text&.start_with?(HEADER)

        raise 'The file is from a newer version' if !allow_newer && newer?(path)

        restore(JSON.parse(text.delete_prefix(HEADER), allow_nan: true).last)
      end

      # @return [Boolean] whether a later release wrote the file
      def newer?(path)
        File.binread(path, 16, HEADER.size + 1).to_f > VERSION
      end

      private

      def rows(document)
        document.guid
        nodes = [document]
        ids = Hash.new { |known, node| known[node] = nodes.push(node).size - 1 }.compare_by_identity
        ids[document] = 0
        rows = []
        nodes.each do |node|
          rows << [node.class.name, *[fields(node), node.is_a?(Bag) && node.to_a].map do |part|
                                      encode(part, ids)
                                    end]
        end
        rows
      end

      def fields(node)
        (node.instance_variables - UNSAVED).to_h { |name| [name, node.instance_variable_get(name)] }
      end

      def restore(rows)
        nodes = rows.map { |type, *| Object.const_get(type).allocate }
        nodes.zip(rows) do |node, (_, fields, members)|
          decode(fields, nodes).each { |name, value| node.instance_variable_set(name, value) }
          if members
            node.instance_variable_set(:@members, decode(members, nodes).to_h do |each|
                                                    [each, true]
                                                  end.compare_by_identity)
          end
        end
        nodes.grep(Record).each { |record| nodes[0].records[record.pid] = record }
        nodes[0].tap { |document| document.swap(:@open_path, []) }
      end

      def encode(value, ids)
        case value
        when Node then { node: ids[value] }
        when Symbol then { symbol: value }
        when Hash then { hash: encode(value.to_a, ids) }
        when Array then value.map { |member| encode(member, ids) }
        else value
        end
      end

      def decode(value, nodes)
        return value.map { |member| decode(member, nodes) } if value.is_a?(Array)
        return value unless value.is_a?(Hash)

        value['node'] ? nodes[value['node']] : value['symbol']&.to_sym || decode(value['hash'], nodes).to_h
      end
    end
  end
end
